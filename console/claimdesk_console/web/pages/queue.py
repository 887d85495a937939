"""One item at a time, beside the list of them all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import streamlit as st

from claimdesk import Action
from claimdesk.model import Item, State
from claimdesk_console.web.deciding import panel
from claimdesk_console.web.deciding.draft import Draft, suggested_draft
from claimdesk_console.web.deciding.offers import offer
from claimdesk_console.web.deciding.outcome import outcome
from claimdesk_console.web.filters import Filters
from claimdesk_console.web.models import show_models
from claimdesk_console.web.order import position
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.html import Html, join, tag
from claimdesk_console.web.pieces.items import evidence, item_head
from claimdesk_console.web.pieces.picks import button
from claimdesk_console.web.pieces.queue_list import queue_list
from claimdesk_console.web.pieces.reading import nothing_read, what_was_read
from claimdesk_console.web.pieces.wording import counted
from claimdesk_console.web.session import Message, Session

_HINT = "Each decision is one commit, and U undoes it."


@dataclass
class _State:
    draft: Draft | None = None


class _View(NamedTuple):
    item: Html
    choosing: Html
    effect: Html
    buttons: Html | None


def show(session: Session) -> None:
    queue = session.queue()
    if not queue and session.snapshot.outdated:
        session.scan()
        return
    filters = session.state(Filters)
    if _follow_link(session):
        filters.clear()
    if not queue:
        _show_empty(session)
        return
    items = filters.apply(queue)
    item = session.order.settle(items)
    draft = _draft(session, item, queue) if item else None
    # All is worked out before anything is sent, so that the browser draws the page once.
    view = _view(session, draft, items) if draft else None
    rows = queue_list(items, item, session.order.new, session.go_to) if item else None
    with st.container(horizontal=True, key="queue", gap=None):
        with st.container(key="rail", gap="xsmall"):
            filters.show(queue)
            html.show(tag("div.rows", rows), _arrivals(session))
            show_models(session)
        with st.container(key="pane", gap=None):
            if draft and view:
                _show_item(session, draft, view)
            else:
                way_back = button("Show the whole queue", "clear", filters.clear, look="link")
                html.show(notices.empty("No open item matches", way_back, outcome(session)))


def _view(session: Session, draft: Draft, items: Sequence[Item]) -> _View:
    seen, frozen = panel.preview_of(session, draft), session.held is not None
    can_pick = len(draft.item.claims) > 1 and not draft.whole_group and not frozen
    can_pick &= any(offer(action).fate for action in draft.actions)
    lines = partial(session.desk.surroundings, session.viewer, lines=2)
    steps = (
        button(label, label, partial(session.order.step, items, by), shortcut=key, look="quiet")
        for label, key, by in (("Back", "K", -1), ("Skip", "J", 1))
    )
    return _View(
        item=join(
            item_head(draft.item, f"{position(items, draft.item) + 1:,} of {len(items):,}"),
            evidence(draft.items, lines, _fates(draft), pick=draft.pick if can_pick else None),
        ),
        choosing=panel.choosing(draft, frozen=frozen),
        effect=panel.effect(draft, seen),
        buttons=None if frozen else join(panel.deciding(session, draft, seen), tag("span", steps)),
    )


def _show_item(session: Session, draft: Draft, view: _View) -> None:
    with st.container(key="evidence", gap="xsmall"):
        html.show(view.item)
        draft.bench.show_grid(session, draft.item)
        html.show(view.choosing)
        panel.show_editor(draft, frozen=session.held is not None)
        html.show(view.effect)
    with st.container(key="bar", gap="xsmall"):
        if view.buttons:
            html.show(tag("div.buttons", view.buttons))
            panel.show_note(draft.item.id)
        html.show(outcome(session, _HINT))


def _arrivals(session: Session) -> Html | None:
    new = len(session.order.new)
    label = f"{counted(new, 'new item')} at the end. Sort the queue"
    return button(label, "sort", session.refresh, look="link.arrivals") if new else None


def _draft(session: Session, item: Item, queue: Sequence[Item]) -> Draft:
    state = session.state(_State)
    if state.draft is None or state.draft.decided or state.draft.item.id != item.id:
        state.draft = suggested_draft(item)
    state.draft.item = item
    alike = (other for other in queue if other.group == item.group) if item.group else ()
    state.draft.group = [other for other in alike if other.private == item.private]
    return state.draft


def _fates(draft: Draft) -> dict[str, str]:
    if draft.action is None:
        return {}
    merging = draft.action is Action.MERGE and not draft.whole_group
    leaving = {claim.id: offer(Action.INVALIDATE).fate for claim in draft.item.claims if merging}
    return leaving | {claim.id: offer(draft.action).fate for claim in draft.targets}


def _follow_link(session: Session) -> bool:
    """Whether a link led to an open item."""
    name, session.link = session.link, None
    if not name:
        return False
    found = [item for item in session.snapshot.items if item.id.startswith(name)]
    if len(found) == 1 and found[0].state is State.OPEN:
        session.order.current = found[0].id
        return True
    fate = f"is {found[0].state}" if len(found) == 1 else "is not open: its text may have changed"
    if decided := session.ruling_on(name):
        fate = f"was decided by {decided[0].actor}: {decided[1].action}"
    session.message = Message(f"The linked item {fate}.", failed=True)
    return False


def _show_empty(session: Session) -> None:
    snapshot = session.snapshot
    if not snapshot.reading.sources:
        html.show(nothing_read())
        return
    aside = [
        f"{counted(number, 'item')} {state}."
        for state in (State.SNOOZED, State.STAGED, State.ON_BRANCH)
        if (number := sum(item.state is state for item in snapshot.items))
    ]
    read = tag("p", " ".join([what_was_read(snapshot.reading), *aside]))
    html.show(notices.empty("The queue is empty", read, outcome(session)))
    with st.container(key="afterword"):
        show_models(session)
