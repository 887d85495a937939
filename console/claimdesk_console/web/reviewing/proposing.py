"""A new rule, a new wording for one, or a memory that should become one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

import streamlit as st

from claimdesk import Action, Choice
from claimdesk.model import PROSE, Channel, Claim, Source
from claimdesk_console.web.deciding import asking
from claimdesk_console.web.deciding.previews import commit_label, preview_view
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.claims import place
from claimdesk_console.web.pieces.html import Html, tag
from claimdesk_console.web.pieces.picks import button
from claimdesk_console.web.pieces.table import matches, row, search_box, table
from claimdesk_console.web.session import Session

_MOST_FOUND = 8


@dataclass
class _State:
    claim: Claim | None = None
    made: int = 0
    """Proposals so far. It is in the fields' keys, so that each starts afresh."""

    def pick(self, claim: Claim | None) -> None:
        self.claim = claim

    def clear(self) -> None:
        self.claim, self.made = None, self.made + 1


def show(session: Session) -> None:
    state = session.state(_State)
    shared = [s for s in session.snapshot.reading.sources.values() if not s.private]
    files = [s.path for s in shared if s.channel is Channel.CONTEXT and not s.generated]
    if not files:
        html.show(notices.empty("No context file", tag("p", "Commit an AGENTS.md first.")))
        return
    query = search_box(f"rules-{state.made}", "Find a memory to promote, or a rule to reword")
    if query and state.claim is None:
        html.show(_found(state, shared, query))
    claim = state.claim
    is_rule = claim is not None and claim.channel is Channel.CONTEXT
    html.show(_about(state))
    key = f"rule-{state.made}-{claim.id if claim else ''}"
    label = "The rule. Enter shows the diff."
    text = st.text_area(label, claim.text if claim else "", height="content", key=key)
    into = None if is_rule else st.selectbox("Context file", files)
    if not text.strip() and not is_rule:
        return
    action = Action.PROMOTE if claim and not is_rule else Action.AMEND
    choices = [Choice(claim.id if claim else str(into), action, text=text, into=into)]
    seen = asking.preview(session, choices)
    decide = partial(asking.decide, session, choices, seen=seen, then=state.clear)
    ready = decide if seen.preview and session.held is None else None
    name = f"propose-{seen.preview and seen.preview.hash}-{hash((text, into))}"
    accept = button(
        commit_label("Commit", seen), name, ready, shortcut="Enter", look="primary", decides=True
    )
    html.show(preview_view(seen), tag("div.actions", accept))


def _about(state: _State) -> Html:
    claim = state.claim
    if claim is None:
        return tag("h2", "Or write a new rule")
    doing = "Rewording" if claim.channel is Channel.CONTEXT else "Promoting, and so removing,"
    cancel = button("Cancel", "cancel", partial(state.pick, None), look="link")
    return tag("p", tag("b", doing), " ", place(claim.path, claim.line), " ", cancel)


def _found(state: _State, sources: Sequence[Source], query: str) -> Html:
    labels = {Channel.CONTEXT: "Reword", Channel.MEMORY: "Promote"}
    claims = (c for s in sources if s.channel in labels for c in s.claims if c.form in PROSE)
    own = (c for c in claims if not (c.copy_of or c.generated) and matches(query, c.text, c.path))
    rows = [
        row(
            claim.text,
            place(claim.path, claim.line),
            button(labels[claim.channel], claim.id, partial(state.pick, claim), look="link"),
        )
        for claim in islice(own, _MOST_FOUND)
    ]
    nothing = notices.note("No rule or shared memory matches.")
    return table("found", ("Claim", "Where", ""), rows) if rows else nothing
