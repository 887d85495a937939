"""Buttons and clickable rows inside our own markup.

A widget's label is Markdown, so it cannot hold a repository's text; and each widget costs the
browser some milliseconds at every key press. static/console.js sends the clicks.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from claimdesk_console.web.pieces.html import Child, Html, tag

_SCRIPT = Path(__file__).parent.parent / "static" / "console.js"
_SENT, _READ_ONLY = "picks", "picks-read-only"
_DRAWN, _DRAWING = "picks-drawn", "picks-drawing"


def on_pick(key: str, handle: Callable[[], object]) -> str:
    """The `data_pick` of an element whose click calls `handle` before the next run.

    The key names all that the person saw, such as the item's id. A click that arrives after the
    page has moved on finds no such key, and does nothing.
    """
    st.session_state[_DRAWING][key] = handle
    return key


def button(
    label: Child,
    key: str,
    handle: Callable[[], object] | None,
    *,
    shortcut: str | None = None,
    look: str = "plain",
    pressed: bool | None = None,
    decides: bool = False,
    writes: bool = False,
    needs_text: bool = False,
) -> Html:
    """With no `handle` it is disabled. One that `decides` ignores a double press; one that
    `writes` holds back what is typed until the editor has opened. A viewer can press neither.
    One that `needs_text` goes to the page's field for writing while that is empty."""
    objection = st.session_state[_READ_ONLY] if decides or writes else None
    handle = None if objection else handle
    return tag(
        f"button.{look}",
        label,
        tag("kbd", shortcut.replace("Escape", "Esc")) if shortcut else None,
        data_pick=handle and on_pick(key, handle),
        data_key=shortcut and shortcut.lower(),
        data_decides="" if decides else None,
        data_writes="" if writes else None,
        data_needs_text="" if needs_text else None,
        aria_pressed=None if pressed is None else str(pressed).lower(),
        title=objection,
        disabled=None if handle else "",
    )


@contextmanager
def listening(read_only: str | None = None) -> Iterator[None]:
    """Around a whole run. One that is cut short leaves the last run's buttons working.

    `read_only` says why this person can change nothing.
    """
    st.session_state[_READ_ONLY] = read_only
    drawing = st.session_state[_DRAWING] = {}
    _component()(key=_SENT, on_pick_change=_dispatch)
    yield
    st.session_state[_DRAWN] = drawing


def _dispatch() -> None:
    state = st.session_state
    handlers = state.get(_DRAWN, {}) | state[_DRAWING]
    if handle := handlers.get(state[_SENT].get("pick")):
        handle()


@cache
def _component() -> ComponentRenderer:
    return st.components.v2.component("claimdesk_picks", js=_SCRIPT.read_text("utf-8"))
