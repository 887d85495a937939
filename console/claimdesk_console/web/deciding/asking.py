"""Asks the desk to preview, decide and undo, and turns each answer into what the tab shows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from claimdesk import (
    Actor,
    Choice,
    ClaimdeskError,
    IfUncommitted,
    Refused,
    TextChanged,
    Uncommitted,
)
from claimdesk.model import Outcome, Preview
from claimdesk_console.web.deciding.offers import offer
from claimdesk_console.web.pieces.wording import counted
from claimdesk_console.web.session import Held, Message, Session


@dataclass(frozen=True)
class Previewed:
    preview: Preview | None = None
    objection: str | None = None
    """Why this person cannot approve their own edit, which is therefore only proposed."""
    problem: str | None = None
    """Why there is no preview."""
    branch: str | None = None
    """The review branch that it was made for."""


def preview(session: Session, choices: Sequence[Choice]) -> Previewed:
    """For the branch that the tab has chosen. What is private goes to none."""
    names, branch = {choice.item for choice in choices}, session.review_branch
    if branch and any(item.private and item.id in names for item in session.snapshot.items):
        branch = None
    return preview_on(session, choices, branch)


def preview_on(session: Session, choices: Sequence[Choice], branch: str | None) -> Previewed:
    actor = Actor("", viewer=session.viewer) if session.missing_identity() else session.actor()
    try:
        try:
            seen = Previewed(session.desk.preview(actor, choices, approve=True, branch=branch))
        except Refused as objection:
            seen = Previewed(session.desk.preview(actor, choices, branch=branch), str(objection))
    except TextChanged as error:
        return Previewed(problem=f"{error} Press R to scan again.")
    except ClaimdeskError as error:
        return Previewed(problem=str(error))
    if seen.preview and not branch:
        session.branch = seen.preview.branch
    return replace(seen, branch=branch)


def decide(
    session: Session,
    choices: Sequence[Choice],
    *,
    seen: Previewed | None = None,
    note: str | None = None,
    said: str | None = None,
    then: Callable[[], None] = lambda: None,
) -> None:
    """`seen` is the preview that was on screen. Once the decision is made, the page tells what
    is `said` of it, by default the action and the item, and `then` runs."""
    seen = seen if seen and seen.preview else preview(session, choices)
    if seen.preview is None:
        session.message = Message(seen.problem or "", failed=True)
        return
    expect, approve = seen.preview.hash, seen.objection is None
    branch = seen.branch
    noted = [replace(choice, note=(note or "").strip() or None) for choice in choices]
    what = said or _described(session, choices)

    def write(handling: IfUncommitted) -> None:
        outcome = session.desk.decide(
            session.actor(),
            noted,
            expect=expect,
            approve=approve,
            if_uncommitted=handling,
            branch=branch,
        )
        session.message = Message(_told(what, outcome), decision=outcome.decision)
        then()

    _attempt(session, write, IfUncommitted.REFUSE)


def undo(session: Session, decision: str) -> None:
    undone = next((d for d in session.desk.log(session.viewer) if d.id == decision), None)

    def write(handling: IfUncommitted) -> None:
        outcome = session.desk.undo(session.actor(), decision, if_uncommitted=handling)
        session.message = Message(_told("Undone", outcome))
        items = [ruling.item for ruling in undone.rulings] if undone else []
        session.order.current = outcome.change or next(iter(items), session.order.current)
        if not outcome.change and not {item.id for item in session.queue()}.issuperset(items):
            session.scan()

    _attempt(session, write, IfUncommitted.REFUSE)


def revise(session: Session, what: str, make: Callable[[Actor], Outcome]) -> None:
    """A decision that has no item, and so no preview."""

    def write(handling: IfUncommitted) -> None:
        outcome = make(session.actor())
        session.message = Message(_told(what, outcome), decision=outcome.decision)
        session.scan()

    _attempt(session, write, IfUncommitted.REFUSE)
    if session.held:
        paths, session.held = ", ".join(session.held.paths), None
        session.message = Message(f"Commit the changes in {paths} first.", failed=True)


def _attempt(
    session: Session, write: Callable[[IfUncommitted], None], handling: IfUncommitted
) -> None:
    session.held = None
    try:
        write(handling)
    except Uncommitted as error:
        session.held = Held(error.paths, lambda chosen: _attempt(session, write, chosen))
    except ClaimdeskError as error:
        session.message = Message(str(error), failed=True)
        if isinstance(error, TextChanged):
            session.scan()


def _described(session: Session, choices: Sequence[Choice]) -> str:
    names, actions = {c.item for c in choices}, {c.action for c in choices}
    done = offer(choices[0].action).done if len(actions) == 1 else "Decided"
    if len(names) > 1:
        return f"{done} {counted(len(names), 'item')}"
    return done + "".join(f": {i.summary}" for i in session.snapshot.items if i.id in names)


def _told(what: str, outcome: Outcome) -> str:
    there = f" on `{outcome.branch}`" if outcome.branch else ""
    where = f"Commit `{outcome.commit[:7]}`{there}." if outcome.commit else "Not committed."
    waiting = ["Proposed: the change waits for a reviewer."] if outcome.change else []
    return " ".join([where, *waiting, *outcome.notes, what])
