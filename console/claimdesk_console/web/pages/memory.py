"""What agents remember: by user and agent, each memory with its doubts, timeline and versions."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

import streamlit as st

from claimdesk.model import Item, State
from claimdesk.model.memory import Memory
from claimdesk_console.web.deciding.outcome import outcome
from claimdesk_console.web.memory import controls, detail, stores
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.html import Html, prose, tag
from claimdesk_console.web.pieces.picks import button, on_pick
from claimdesk_console.web.pieces.table import MOST_ROWS, search_box
from claimdesk_console.web.pieces.wording import age
from claimdesk_console.web.session import Session

_BROWSE, _IMPORT, _WRITE_BACK = "Memories", "Upload", "Write back"


@dataclass
class Chosen:
    view: str = _BROWSE
    memory: str | None = None


def show(session: Session) -> None:
    memories, viewer, state = session.desk.memory, session.viewer, session.state(Chosen)
    owners = memories.owners(viewer)
    waiting = memories.bridges.waiting(viewer) if session.owns_server else {}
    about = f"{sum(owners.values()):,} in the store. Each keeps every version that it has had."
    views = _views(state, sum(map(len, waiting.values()))) if session.owns_server else None
    html.show(tag("div.memory-head", notices.heading("Memory", about), views))
    if views and state.view == _IMPORT:
        stores.upload(session)
    elif views and state.view == _WRITE_BACK:
        stores.write_back(session, waiting)
    elif owners or memories.browse(viewer, limit=1):
        _browse(session, owners)
    else:
        html.show(_nothing_remembered())


def _views(state: Chosen, waiting: int) -> Html:
    def view(name: str) -> Html:
        count = tag("span.chip", waiting) if name == _WRITE_BACK and waiting else None
        choose = partial(setattr, state, "view", name)
        return button((name, count), f"view-{name}", choose, pressed=name == state.view)

    return tag("div.actions", map(view, (_BROWSE, _IMPORT, _WRITE_BACK)))


def _browse(session: Session, owners: dict[tuple[str | None, str | None], int]) -> None:
    memories, viewer = session.desk.memory, session.viewer
    left, right = st.columns((2, 3), gap="medium")
    with left:
        query = search_box("memory-search", "Search memories")
        users, agents = st.columns(2)
        with users:
            user = _filter("User", {user for user, _ in owners})
        with agents:
            agent = _filter("Agent", {agent for owner, agent in owners if user in (None, owner)})
        found = memories.browse(viewer, query, user=user, agent=agent, limit=MOST_ROWS + 1)
        if not found:
            html.show(notices.note("No memory matches."))
            return
        state, items = session.state(Chosen), session.once(_items_by_claim)
        chosen = next((memory for memory in found if memory.id == state.memory), found[0])
        entries = [_entry(m, m is chosen, m.id in items, state) for m in found[:MOST_ROWS]]
        more = notices.note("There are more. Search to narrow the list.")
        html.show(tag("div.memories", entries, more if len(found) > MOST_ROWS else None))
    with right:
        versions, doubts = memories.versions(viewer, chosen.id), items.get(chosen.id, [])
        if session.held or session.message:
            html.show(outcome(session))
        html.show(tag("div.memory", detail.card(chosen), detail.doubts(session, doubts, chosen)))
        controls.show(session, versions[-1])
        html.show(tag("div.memory", detail.history(session, versions, doubts)))


def _filter(name: str, values: set[str | None]) -> str | None:
    return st.selectbox(
        name,
        sorted(filter(None, values)),
        index=None,
        placeholder=f"Any {name.lower()}",
        label_visibility="collapsed",
        key=f"memory-{name}",
    )


def _items_by_claim(session: Session) -> dict[str, list[Item]]:
    found = defaultdict(list)
    for item in session.snapshot.items:
        for claim in item.claims if item.state is not State.HARMLESS else ():
            found[claim.id].append(item)
    return dict(found)


def _entry(memory: Memory, is_chosen: bool, is_disputed: bool, state: Chosen) -> Html:
    return tag(
        "button.entry",
        tag("p", memory.claim.text[:200]),
        detail.status_chip(memory),
        tag("span.chip.conflict", "disputed") if is_disputed else None,
        tag("i", f"{detail.readers_of(memory)} · {memory.origin} · {age(memory.recorded_at)}"),
        data_pick=on_pick(f"memory-{memory.id}", partial(setattr, state, "memory", memory.id)),
        aria_current="true" if is_chosen else None,
    )


def _nothing_remembered() -> Html:
    return notices.empty(
        "Nothing is remembered yet",
        tag("p", prose("Agents write here through `claimdesk mcp`. To write a memory yourself:")),
        tag("pre", 'claimdesk remember "Prefers short answers" --user NAME'),
        tag("p", "To bring in what another store holds, upload its export."),
        tag("p", prose("Memory in files, such as `MEMORY.md`, is on the Files page.")),
    )
