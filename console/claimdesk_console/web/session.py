"""What one browser tab remembers between reruns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar, cast

from claimdesk import Actor, Desk, IfUncommitted, Refused, Viewer
from claimdesk.model import Decision, Item, Role, Ruling, Scope, Snapshot
from claimdesk.model.times import now
from claimdesk_console.web.jobs import Job
from claimdesk_console.web.order import Order
from claimdesk_console.web.repository import Repository

State = TypeVar("State")


@dataclass(frozen=True)
class Message:
    """What came of the last thing that the person did."""

    text: str
    failed: bool = False
    decision: str | None = None
    """The decision that Undo reverses."""


@dataclass(frozen=True)
class Held:
    """A decision that waits until the person says what to do with uncommitted changes."""

    paths: tuple[str, ...]
    resume: Callable[[IfUncommitted], None]


@dataclass(frozen=True)
class SignedIn:
    actor: Actor
    until: datetime


@dataclass
class Session:
    repository: Repository
    address: str = "/"
    """Of this repository's queue, for links from outside."""
    signed_in: SignedIn | None = None
    link: str | None = None
    """The item that the tab's address named when it was opened."""
    destination: str | None = None
    """The path of a page to go to when this run ends."""
    order: Order = field(default_factory=Order)
    branch: str | None = None
    """As of the last scan or preview."""
    review_branch: str | None = None
    """Where this tab's decisions go, if not to the current branch."""
    scan_job: Job | None = None
    """A scan that the page waits for."""
    message: Message | None = None
    held: Held | None = None
    _actor: Actor | None = None
    _told_of: str | None = None
    _worked_out: dict[Callable[["Session"], object], tuple[Snapshot, object]] = field(
        default_factory=dict
    )
    _states: dict[type, object] = field(default_factory=dict)

    @property
    def desk(self) -> Desk:
        return self.repository.desk

    @property
    def viewer(self) -> Viewer:
        return self.signed_in.actor.viewer if self.signed_in else Viewer()

    @property
    def owns_server(self) -> bool:
        """Whether `Actor.require_server` would pass. It does without sign-in."""
        return self.may(Role.LIBRARIAN) and self.viewer.owns(Scope())

    def may(self, role: Role) -> bool:
        """For what a page offers. The desk checks again."""
        return self.signed_in is None or self.signed_in.actor.may(role)

    @property
    def snapshot(self) -> Snapshot:
        return self.desk.snapshot(self.viewer)

    def queue(self) -> Sequence[Item]:
        """The open items, in the order that this tab first saw them in."""
        return self.order.arrange(self.snapshot)

    def actor(self) -> Actor:
        """Raises `Refused` while git has no identity, or once a sign-in has run out."""
        if self.signed_in:
            # A click is handled before the page asks again who is signed in.
            if self.signed_in.until <= now():
                raise Refused("Your sign-in has run out. Sign in again.")
            return self.signed_in.actor
        self._actor = self._actor or self.desk.actor()
        return self._actor

    def missing_identity(self) -> str | None:
        try:
            self.actor()
        except Refused as error:
            return str(error)
        return None

    def scan(self) -> None:
        """The next run shows a progress bar until the scan ends. The queue keeps its order."""
        self._actor, self.branch = None, self.desk.branch()
        self.scan_job = self.repository.scan()

    def refresh(self) -> None:
        """Scans, and sorts the queue afresh."""
        self.order = Order(current=self.order.current)
        self.message = self.held = None
        self.scan()

    def tell_if_taken(self) -> None:
        """If someone else has decided the item on screen, says who, as the queue moves on."""
        shown = self.order.current
        if shown == self._told_of or any(item.id == shown for item in self.queue()):
            return
        self._told_of = shown
        decision, ruling = self.ruling_on(shown) or (None, None)
        own = None if self.missing_identity() else self.actor().email
        if decision and ruling and decision.actor != own:
            said = f"{decision.actor} already decided the item that you had open ({ruling.action})"
            self.message, self.held = Message(f"{said}: {ruling.summary}", failed=True), None

    def ruling_on(self, item: str | None) -> tuple[Decision, Ruling] | None:
        """The latest."""
        rulings = ((d, r) for d in self.desk.log(self.viewer) for r in d.rulings)
        return next((pair for pair in rulings if pair[1].item == item), None)

    def go_to(self, item: str) -> None:
        self.order.current, self.held = item, None

    def open_item(self, item: str) -> None:
        """From any page, shows this item in the queue."""
        self.link, self.destination = item, "queue"

    def state(self, kind: type[State]) -> State:
        """A page's own state: one instance of its class for each tab."""
        if kind not in self._states:
            self._states[kind] = kind()
        return cast(State, self._states[kind])

    def once(self, work: Callable[["Session"], State]) -> State:
        """What `work` gives, kept until a scan or a decision makes another snapshot."""
        snapshot, known = self.snapshot, self._worked_out.get(work)
        if known is None or known[0] is not snapshot:
            known = self._worked_out[work] = snapshot, work(self)
        return cast(State, known[1])
