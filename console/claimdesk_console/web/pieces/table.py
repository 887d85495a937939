"""A table of text, and the search box above it."""

from collections.abc import Sequence

import streamlit as st

from claimdesk_console.web.pieces.html import Child, Html, tag

MOST_ROWS = 200


def row(*cells: Child, **attributes: str | int | None) -> Html:
    return tag("tr", (tag("td", cell) for cell in cells), **attributes)


def table(name: str, headings: Sequence[Child], rows: Sequence[Html], total: int = 0) -> Html:
    """`name` is its CSS class. `total` counts the rows that there was no room for too."""
    more = f"{total - len(rows):,} more. Search to narrow the list."
    return tag(
        "div.table",
        tag(
            f"table.{name}",
            tag("thead", tag("tr", (tag("th", heading) for heading in headings))),
            tag("tbody", rows),
        ),
        tag("p.more", more) if total > len(rows) else None,
    )


def search_box(key: str, placeholder: str) -> str:
    """The `/` key puts the cursor in it."""
    query = st.text_input(
        "Search",
        key=key,
        type="search",
        placeholder=placeholder,
        label_visibility="collapsed",
        live=True,
        persist_state="session",
    )
    return query or ""


def matches(query: str, *texts: str | None) -> bool:
    if not query:
        return True
    held = " ".join(filter(None, texts)).casefold()
    return all(word in held for word in query.casefold().split())
