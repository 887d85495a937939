"""Open questions and marked tensions, by tag, age and page, beside the one to answer."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from claimdesk import Action, Choice
from claimdesk.model import Form, Kind
from claimdesk.model.bench import OpenQuestion
from claimdesk_console.web.deciding import asking, bench
from claimdesk_console.web.deciding.offers import offer
from claimdesk_console.web.deciding.outcome import outcome
from claimdesk_console.web.deciding.previews import commit_label, preview_view
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.claims import place
from claimdesk_console.web.pieces.html import Child, Html, prose, tag
from claimdesk_console.web.pieces.picks import button, on_pick
from claimdesk_console.web.pieces.table import MOST_ROWS, matches, row, search_box, table
from claimdesk_console.web.pieces.wording import age, counted
from claimdesk_console.web.session import Session

_ALL, _LEADS, _UNTAGGED, _TENSIONS = "All questions", "New source", "No tag", "Tensions"
_ORDERS = ("Oldest", "Newest", "By page")


@dataclass
class _State:
    groups: dict[str, list[OpenQuestion]] = field(default_factory=dict)
    group: str = _ALL
    order: str = _ORDERS[0]
    current: str | None = None
    place: int = 0

    def settle(self, found: list[OpenQuestion]) -> OpenQuestion | None:
        """The current question or, once that is decided, the one that took its place."""
        if not found:
            return None
        places = (at for at, question in enumerate(found) if question.item.id == self.current)
        self.place = next(places, min(self.place, len(found) - 1) if self.current else 0)
        return found[self.place]


def show(session: Session) -> None:
    state = session.state(_State)
    state.groups = session.once(_groups)
    if not state.groups:
        advice = "Those that a wiki marks are listed here, and staging a conflict opens one."
        html.show(notices.empty("No open questions", tag("p", advice), outcome(session)))
        return
    state.group = state.group if state.group in state.groups else next(iter(state.groups))
    asked, marked = (len(state.groups.get(name, ())) for name in (_ALL, _TENSIONS))
    tensions = f", {counted(marked, 'marked tension')}" if marked else ""
    html.show(notices.heading("Questions", f"{counted(asked, 'open question')}{tensions}."))
    left, right = st.columns([11, 9])
    with left:
        query = search_box("questions-search", "Search questions and pages")
        found = [q for q in _ordered(state) if matches(query, q.item.claims[0].text, *q.pages)]
        current = state.settle(found)
        rows = [_row(state, question, question is current) for question in found[:MOST_ROWS]]
        listed = table("questions", ("Question", "Tag", "Asked"), rows, len(found))
        html.show(_filters(state), listed if rows else notices.note("Nothing matches that search."))
    if current:
        with right, st.container(key="detail", gap="xsmall"):
            _show_one(session, current)


def _groups(session: Session) -> dict[str, list[OpenQuestion]]:
    questions = session.desk.wiki.questions(session.viewer)
    tags = sorted({name for question in questions for name in question.tags})
    groups = {
        _ALL: questions,
        _LEADS: [question for question in questions if question.leads],
        **{f"#oq/{name}": [q for q in questions if name in q.tags] for name in tags},
        _UNTAGGED: [question for question in questions if tags and not question.tags],
        _TENSIONS: session.desk.wiki.tensions(session.viewer),
    }
    return {name: group for name, group in groups.items() if group}


def _ordered(state: _State) -> list[OpenQuestion]:
    group = state.groups[state.group]
    if state.order == "By page":
        return sorted(group, key=lambda q: (q.pages, q.item.claims[0].line))
    sign = 1 if state.order == "Oldest" else -1
    return sorted(group, key=lambda q: sign * q.asked_at.timestamp() if q.asked_at else 0)


def _filters(state: _State) -> Html:
    def choice(label: Child, name: str, value: str) -> Html:
        choose = partial(setattr, state, name, value)
        return button(label, f"{name}-{value}", choose, pressed=getattr(state, name) == value)

    groups = (
        choice((name, tag("span", f"{len(g):,}")), "group", name)
        for name, g in state.groups.items()
    )
    orders = (choice(order, "order", order) for order in _ORDERS)
    return tag("div.filters.above", tag("div", groups), tag("div", orders))


def _row(state: _State, question: OpenQuestion, is_current: bool) -> Html:
    item = question.item
    name = on_pick(f"question-{item.id}", partial(setattr, state, "current", item.id))
    lead = tag("span.chip.new", "new source") if question.leads else None
    return row(
        (
            tag("button.name", prose(item.summary), data_pick=name),
            tag("p.soft", ", ".join(question.pages), " ", lead),
        ),
        (tag("span.chip.question", name) for name in question.tags),
        age(question.asked_at) if question.asked_at else None,
        data_pick=name,
        aria_current="true" if is_current else None,
    )


def _about(question: OpenQuestion) -> Iterator[Child]:
    item = question.item
    for claim in (c for c in item.claims if c is item.claims[0] or c.form is Form.TENSION):
        yield tag("p.resting.asked", place(claim.path, claim.line), claim.text)
    for title, passages in (
        ("It would settle", item.passages),
        ("A new source may bear on it", question.leads),
    ):
        yield tag("h2", title) if passages else None
        for passage in passages:
            weight = tag("span.soft", f" ({passage.title})") if passage in item.passages else None
            yield tag("p.resting", place(passage.path or "", passage.line), passage.text, weight)


def _show_one(session: Session, question: OpenQuestion) -> None:
    item, key = question.item, f"answer-{question.item.id}"

    def choices() -> list[Choice]:
        choice = Choice(item.id, Action.ANSWER, text=st.session_state.get(key))
        return [bench.Bench().applied(choice, item)]

    html.show(_about(question))
    said = st.text_area(
        "Answer", key=key, placeholder="The answer", height=80, label_visibility="collapsed"
    )
    bench.show_fields(
        item, Action.ANSWER, source=(question.leads[0].path or "") if question.leads else ""
    )
    seen, shown = asking.preview(session, choices()) if said.strip() else None, choices()

    def decide() -> None:
        # A click straight from the editor brings a wording that is newer than the preview.
        asking.decide(session, choices(), seen=seen if choices() == shown else None)

    label = commit_label("Answer", seen)
    primary = partial(button, shortcut="Enter", look="primary", decides=True)
    accept = primary(label, f"accept-{item.id}", decide, needs_text=True)
    aside = (
        button(
            offer(action).label,
            f"{action}-{item.id}",
            partial(asking.decide, session, [Choice(item.id, action)]),
            shortcut=offer(action).key,
            decides=True,
        )
        for action in (Action.DISMISS, Action.SNOOZE)
        if action in item.actions
    )
    is_tension = item.kind is Kind.CONFLICT or bool(item.passages)
    closes = ", and closes the tension on both pages" if is_tension else ""
    html.show(
        preview_view(seen, "The answer is recorded.") if seen else None,
        None if session.held else tag("div.buttons", accept, aside),
        outcome(session, f"An answer is one commit{closes}."),
    )
