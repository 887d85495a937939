"""One scan, kept current as decisions are made, so that the next item needs no other."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from claimdesk.checks.scan import Scan
from claimdesk.decisions.actions import rate
from claimdesk.decisions.elsewhere import Waiting, set_aside, waiting
from claimdesk.decisions.rechecked import since_scan
from claimdesk.decisions.repeats import refuse_if_decided
from claimdesk.decisions.standing import Shown, narrowed, standing
from claimdesk.decisions.subjects import Subjects
from claimdesk.decisions.unqueued import subject_of
from claimdesk.decisions.workspace import Parses, Workspace
from claimdesk.errors import Refused, TextChanged
from claimdesk.ledger import Ledger, Shelf
from claimdesk.ledger.fold import SETTLING, text_key
from claimdesk.model import (
    Action,
    Choice,
    Claim,
    Decision,
    Form,
    Item,
    Kind,
    Ruling,
    Snapshot,
    State,
)
from claimdesk.model.ids import by_prefix
from claimdesk.repo.work_tree import WorkTree
from claimdesk.scanning import reweighed

# These bear on no item but those that hold the same claims.
_SELF_CONTAINED = SETTLING | {Action.CORRECT, Action.INVALIDATE, Action.REVERIFY, Action.SNOOZE}


def _is_about(ruling: Ruling, name: str) -> bool:
    return any(own.startswith(name) for own in (ruling.item, *ruling.targets, ruling.subject or ""))


class Sitting:
    def __init__(
        self, scan: Scan, shelf: Shelf, lock: AbstractContextManager[object] | None = None
    ) -> None:
        """`lock` is held by whoever writes, so that no file is read halfway through a decision."""
        self.scan = self._scanned = scan
        self._shelf = shelf
        self._parses: Parses = {}
        self._shown: Shown = {}
        self._edited: set[str] = set()
        self._outdated = False
        self.elsewhere = self._waiting(scan.ledger)
        self._lock = lock or nullcontext()
        self._arranged = self._snapshot()
        self._deferred: list[Decision] = []

    @property
    def snapshot(self) -> Snapshot:
        if self._deferred:
            with self._lock:
                if self._deferred:
                    self._arranged, self._deferred = self._snapshot(), []
        return self._arranged

    def workspace(self) -> Workspace:
        return Workspace(self.scan, self._parses)

    def chosen(self, choices: Sequence[Choice]) -> list[tuple[Choice, Item]]:
        if self._deferred and len(choices) == 1 and (untouched := self._untouched(choices[0])):
            return [(choices[0], untouched)]
        items = self.snapshot.by_id
        what = "open item (it was decided, or its text changed) with the id"
        other = Subjects(self.snapshot)
        rated = {c.item: rate.subject(c, self.scan) for c in choices if c.action is Action.RATE}

        def about(choice: Choice) -> Item:
            found = rated.get(choice.item) or other.of(choice)
            return (
                found or subject_of(choice, items, self.scan, self.snapshot) or queued(choice.item)
            )

        def queued(name: str) -> Item:
            try:
                item = by_prefix(items, name, what)
            except Refused:
                refuse_if_decided(name, self.scan.ledger, self.elsewhere)
                raise
            if item.state is State.ON_BRANCH:
                refuse_if_decided(item.id, Ledger(), self.elsewhere)
            return item

        return [(choice, about(choice)) for choice in choices]

    def _untouched(self, choice: Choice) -> Item | None:
        """The item, if no deferred decision bears on it. Then the queue need not be arranged."""
        item = next((item for item in self._arranged.queue if item.id == choice.item), None)
        if item is None or item.opened_by or choice.action not in _SELF_CONTAINED:
            return None
        own = set(map(text_key, item.claims))
        for decision in self._deferred:
            is_plain = all(r.action in _SELF_CONTAINED for r in decision.rulings)
            if not is_plain or not own.isdisjoint(map(text_key, decision.claims)):
                return None
        moved = self._moved_on(item, self.workspace())
        return moved if moved and moved.id == item.id else None

    def decision(self, name: str) -> Decision:
        return by_prefix(self.scan.ledger.decisions, name, "decision")

    def repeated(self, choices: Sequence[Choice], preview: str) -> Decision | None:
        """The decision that these choices already made, on this preview."""
        ledger = self.scan.ledger
        for decision in ledger.decisions.values():
            if decision.preview == preview and decision.id not in ledger.undone:
                made = zip(decision.rulings, choices, strict=False)
                if all(_is_about(r, c.item) and r.action == c.action for r, c in made):
                    return decision
        return None

    def change_of(self, decision: str) -> str | None:
        """The id of the change that a decision opened."""
        if (made := self.scan.ledger.decisions.get(decision)) and not made.proposed:
            return None
        changes = (item for item in self.snapshot.items if item.kind is Kind.CHANGE)
        return next((item.id for item in changes if item.opened_by == decision), None)

    def catch_up(self, *, defer: bool = False) -> None:
        """Takes in the decisions made since the scan, here or by another process.

        `defer` follows a decision here while others wait to make theirs: the queue is arranged
        once for them all, when it is next read.
        """
        known, ledger = self.scan.ledger.decisions, self._shelf.ledger()
        was, self.elsewhere = self.elsewhere, self.elsewhere if defer else self._waiting(ledger)
        if ledger.decisions.keys() == known.keys() and was == self.elsewhere:
            return
        new = [decision for decision in ledger.decisions.values() if decision.id not in known]
        for decision in new:
            self._edited.update(edit.path for edit in decision.edits)
            self._outdated |= bool(decision.edits or decision.supersedes)
        self.scan = reweighed(since_scan(self._scanned, ledger))
        if defer and new:
            self._deferred = [*self._deferred, *new]
        else:
            self._arranged, self._deferred = self._snapshot(), []

    def _waiting(self, ledger: Ledger) -> Waiting:
        tree = self.scan.tree
        return waiting(tree.git, ledger) if isinstance(tree, WorkTree) else {}

    def left_over(self) -> Scan:
        """The scan without what decisions have edited away since."""
        workspace = self.workspace()
        found = (self._moved_on(item, workspace) for item in self.scan.found)
        return replace(self.scan, found=tuple(filter(None, found)))

    def _snapshot(self) -> Snapshot:
        items = standing(self.left_over(), self._parses, shown=self._shown)
        reading, files = self.scan.reading, self.scan.tree.files
        noted = (n.path for n in reading.notices if n.path and n.path not in reading.sources)
        return Snapshot(
            items=tuple(set_aside(items, self.scan.ledger, self.elsewhere)),
            reading=reading,
            unshared=frozenset(path for path in noted if path not in files),
            scanned_at=self.scan.now,
            outdated=self._outdated,
        )

    def _moved_on(self, item: Item, workspace: Workspace) -> Item | None:
        """The item without the claims that were edited away, and with the others' new lines."""
        if self._edited.isdisjoint([claim.path for claim in item.claims]):
            return item

        def placed(claim: Claim) -> Claim | None:
            if claim.path not in self._edited:
                return claim
            try:
                found = workspace.current(claim)
            except TextChanged:
                return None
            if found.form is Form.RESOLVED:
                return None
            is_still = (found.line, found.end_line) == (claim.line, claim.end_line)
            return claim if is_still else claim._replace(line=found.line, end_line=found.end_line)

        claims = {claim.id: placed(claim) for claim in item.claims}
        if all(claims[claim.id] is claim for claim in item.claims):
            return item
        moved = item.with_claims(tuple(claims[claim.id] or claim for claim in item.claims))
        return narrowed(moved, lambda claim: claims[claim.id] is not None)
