"""Every decision, newest first: who, why, what it edited, and a way to undo it."""

from collections.abc import Iterator
from functools import partial

from claimdesk.model import Decision
from claimdesk_console.web.deciding import asking
from claimdesk_console.web.deciding.offers import offer
from claimdesk_console.web.deciding.outcome import outcome
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.claims import place
from claimdesk_console.web.pieces.diffs import edits_view
from claimdesk_console.web.pieces.html import Child, Html, prose, tag
from claimdesk_console.web.pieces.picks import button
from claimdesk_console.web.pieces.table import MOST_ROWS, matches, row, search_box, table
from claimdesk_console.web.pieces.wording import age, counted
from claimdesk_console.web.session import Session

_MOST_CLAIMS = 10


def show(session: Session) -> None:
    decisions = session.desk.log(session.viewer)
    if not decisions:
        advice = "Each one will be listed here, with who made it and what it edited."
        html.show(notices.empty("No decisions yet", tag("p", advice)))
        return
    about = f"{counted(len(decisions), 'decision')}. An undo is a new decision: nothing is deleted."
    html.show(notices.heading("Log", about))
    query = search_box("log-search", "Search actions, people, files, claims and notes")
    if session.held or session.message:
        html.show(outcome(session))
    undone = session.desk.undone()
    found = [decision for decision in decisions if not query or _matches(decision, query)]
    rows = [_row(session, decision, decision.id in undone) for decision in found[:MOST_ROWS]]
    html.show(
        table("log", ("When", "Action", "Item", "Who", ""), rows, len(found))
        if rows
        else notices.note("No decision matches that search.")
    )


def _matches(decision: Decision, query: str) -> bool:
    said = (text for r in decision.rulings for text in (r.action, r.summary, r.note, r.text))
    claims = (f"{claim.path} {claim.text}" for claim in decision.claims)
    return matches(query, decision.id, decision.actor, *said, *claims)


def _row(session: Session, decision: Decision, is_undone: bool) -> Html:
    actions = dict.fromkeys(offer(ruling.action).label for ruling in decision.rulings)
    states = {"proposed": decision.proposed, "private": decision.private}
    undo = partial(asking.undo, session, decision.id)
    note = decision.rulings[0].note
    summary = tag("summary", prose(decision.summary), tag("q", note) if note else None)
    return row(
        tag("span.soft", age(decision.recorded_at), title=f"{decision.recorded_at:%Y-%m-%d %H:%M}"),
        (tag("b", ", ".join(actions)), (tag("span.chip", s) for s, on in states.items() if on)),
        tag("details", summary, tag("div.record", _record(decision))),
        tag("span.soft", decision.actor),
        tag("span.chip", "undone")
        if is_undone
        else button("Undo", f"undo-{decision.id}", undo, look="link", decides=True),
    )


def _record(decision: Decision) -> Iterator[Child]:
    for claim in decision.claims[:_MOST_CLAIMS]:
        yield tag("p", place(claim.path, claim.line), " ", claim.text)
    if (more := len(decision.claims) - _MOST_CLAIMS) > 0:
        yield notices.note(f"And {counted(more, 'more claim')}.")
    ruling = decision.rulings[0]
    if decision.edits:
        yield edits_view(decision.edits)
    elif ruling.text:
        yield tag("p", tag("b", "Wrote: "), ruling.text)
    facts = (
        f"Decision {decision.id}",
        ruling.rule and f"rule {ruling.rule}",
        f"until {ruling.until:%Y-%m-%d}" if ruling.until else None,
        decision.approved_by and f"approved by {decision.approved_by}",
        decision.supersedes and f"undoes {decision.supersedes}",
    )
    yield notices.note(" · ".join(filter(None, facts)))
