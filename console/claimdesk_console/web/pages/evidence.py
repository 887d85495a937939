"""Binding a claim to the code that it rests on, with likely evidence suggested."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from claimdesk import Action, BadInput, Choice
from claimdesk.model import PROSE, Claim, Freshness, Passage
from claimdesk_console.web.deciding import asking
from claimdesk_console.web.deciding.outcome import outcome
from claimdesk_console.web.deciding.previews import preview_view
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.claims import claim_card, passage_view, place
from claimdesk_console.web.pieces.html import Html, prose, tag
from claimdesk_console.web.pieces.picks import button, on_pick
from claimdesk_console.web.pieces.table import MOST_ROWS, matches, row, search_box, table
from claimdesk_console.web.pieces.wording import counted
from claimdesk_console.web.session import Session

_ABOUT = "A claim that is bound to code goes stale when that code changes."
_LOOKS = {Freshness.UNBOUND: "span.soft", Freshness.FRESH: "span"}
"""Of the claims that are not in doubt."""


@dataclass
class _State:
    claim: str | None = None
    ticked: list[str] = field(default_factory=list)
    likely: list[Passage] | None = None
    opened: int = 0

    def open(self, claim: str | None) -> None:
        self.claim, self.ticked, self.likely, self.opened = claim, [], None, self.opened + 1

    def toggle(self, name: str) -> None:
        others = [ticked for ticked in self.ticked if ticked != name]
        self.ticked = others if name in self.ticked else [*others, name]


def show(session: Session) -> None:
    state = session.state(_State)
    claims = session.once(_claims)
    with st.container(horizontal=True, key="batch", gap=None):
        with st.container(key="choosing", gap="xsmall"):
            html.show(notices.heading("Evidence", _ABOUT, " ", session.once(_tally)))
            query = search_box("claims", "Find a claim by its words, file or freshness")
            matching = (c for c in claims if matches(query, c.text, c.path, c.freshness))
            found = list(matching) if query else claims
            html.show(_reanchoring(session), tag("div.rows", _table(state, found)))
        with st.container(key="pane", gap=None):
            _show_pane(session, state, next((c for c in claims if c.id == state.claim), None))


def _claims(session: Session) -> list[Claim]:
    """Those in doubt come first."""
    claims = (claim for claim in session.snapshot.reading.claims if claim.form in PROSE)
    return sorted(claims, key=lambda claim: claim.freshness in _LOOKS)


def _tally(session: Session) -> str:
    counts = Counter(claim.freshness for claim in session.once(_claims))
    said = ", ".join(f"{counts[word]:,} {word}" for word in Freshness if counts[word])
    return said and f"{said}."


def _reanchoring(session: Session) -> Html | None:
    offer = next((i for i in session.snapshot.items if Action.REANCHOR in i.actions), None)
    if offer is None or session.held:
        return None
    decide = partial(asking.decide, session, [Choice(offer.id, Action.REANCHOR)], seen=None)
    label = f"Re-anchor {counted(len(offer.claims), 'claim')}"
    act = button(label, f"reanchor-{offer.id}", decide, decides=True)
    return tag("div.buttons", act, notices.note("Their evidence only moved or was reformatted."))


def _table(state: _State, claims: Sequence[Claim]) -> Html:
    rows = [
        row(
            (tag("p", prose(claim.text)), place(claim.path, claim.line)),
            tag(_LOOKS.get(claim.freshness, "span.chip.stale"), claim.freshness),
            button("Bind", f"claim-{claim.id}", partial(state.open, claim.id), look="link"),
            data_pick=f"claim-{claim.id}",
            aria_selected=str(claim.id == state.claim).lower(),
        )
        for claim in claims[:MOST_ROWS]
    ]
    headings = ("Claim", "Freshness", "")
    return (
        table("claims", headings, rows, len(claims)) if rows else notices.note("No claim to show.")
    )


def _show_pane(session: Session, state: _State, claim: Claim | None) -> None:
    above, bar = st.container(key="evidence"), st.container(key="bar", gap="xsmall")
    if claim is None:
        with above:
            html.show(notices.empty("No claim chosen", tag("p", "Choose one to see its evidence.")))
        with bar:
            html.show(outcome(session))
        return
    with bar:
        typed = st.text_input(
            "Other evidence",
            key=f"typed-{state.opened}",
            placeholder="Other evidence: src/net.py, src/net.py:4-6 or src/net.py#send",
            label_visibility="collapsed",
        ).strip()
    names = tuple(dict.fromkeys(filter(None, (*state.ticked, typed))))
    choices = [Choice(claim.id, Action.BIND, evidence=names)]
    seen = asking.preview(session, choices) if names else None
    preview = seen.preview if seen else None
    with above:
        effect = preview_view(seen, "The binding is recorded.") if seen else None
        html.show(
            tag("div.binding", claim_card(claim), _options(session, state, claim, typed)), effect
        )
    decide = partial(asking.decide, session, choices, seen=seen, then=partial(state.open, claim.id))
    name, act = f"bind-{preview and preview.hash}", decide if preview else None
    with bar:
        if not session.held:
            bind = button("Bind to this", name, act, shortcut="B", look="primary", decides=True)
            html.show(tag("div.buttons", bind))
        html.show(outcome(session, "This replaces any evidence that the claim had."))


def _options(session: Session, state: _State, claim: Claim, typed: str) -> list[Html]:
    desk, viewer = session.desk, session.viewer
    if state.likely is None:
        state.likely = desk.likely_evidence(viewer, claim.id)
    try:
        own = desk.passages(viewer, [typed] if typed else [])
    except BadInput:
        own = []  # the preview says why
    held = [
        passage_view(p) if p.text else notices.note(f"{p.title} has moved or changed since.")
        for p in desk.evidence(viewer, claim.id)
    ]
    likely = [_option(state, number, one) for number, one in enumerate(state.likely, 1)]
    nothing = notices.note("No name in its text was found in the code. Name the lines below.")
    sections = {
        "Bound to": held,
        "You named": list(map(passage_view, own)),
        "Likely evidence": likely or [nothing],
    }
    return [
        tag("aside.card.backing", tag("header", tag("b", title)), shown)
        for title, shown in sections.items()
        if shown
    ]


def _option(state: _State, number: int, passage: Passage) -> Html:
    is_ticked = passage.title in state.ticked
    box = tag(
        "button.box",
        "✓" if is_ticked else number,
        role="checkbox",
        aria_checked=str(is_ticked).lower(),
        aria_label=passage.title,
        data_pick=on_pick(f"tick-{state.opened}-{number}", partial(state.toggle, passage.title)),
        data_key=number,
    )
    return tag("div.option", box, passage_view(passage))
