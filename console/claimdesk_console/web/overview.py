"""For leads: every repository on one page, from stored summaries. Opening it waits for no scan."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import streamlit as st

from claimdesk.model import Kind
from claimdesk.reports.summary import RECENT_DAYS, StoredSummary
from claimdesk_console.web.house import House
from claimdesk_console.web.pieces import html, notices
from claimdesk_console.web.pieces.html import Child, Html, prose, tag
from claimdesk_console.web.pieces.picks import button
from claimdesk_console.web.pieces.table import matches, row, search_box, table
from claimdesk_console.web.pieces.wording import age, counted, counted_kind
from claimdesk_console.web.repository import Repository

_POLL_SECONDS = 2
_SORTED_BY, _ASKED, _DRAWING = "overview-order", "overview-asked", "overview-drawing"


class _Row(NamedTuple):
    repository: Repository
    summary: StoredSummary | None


_ORDERS: dict[str, Callable[[StoredSummary], float]] = {
    "Repository": lambda _: 0,
    "Open items": lambda one: -one.open.total(),
    "To review": lambda one: -one.open[Kind.CHANGE],
    "Claims in doubt": lambda one: -one.claims.in_doubt / max(one.claims.claims, 1),
    "Oldest item": lambda one: one.oldest.timestamp() if one.oldest else float("inf"),
    f"Decided in {RECENT_DAYS} days": lambda one: -one.decided,
    "Scanned": lambda one: one.scanned_at.timestamp(),
}


def show(
    house: House,
    offered: Mapping[str, Repository],
    corner: Callable[[None, Html], Html],
    missing: str | None,
) -> None:
    repositories = list(offered.values())
    waiting = sum(map(house.waits, repositories))
    rows = [_Row(one, one.desk.summary()) for one in repositories]
    again = partial(house.refresh, repositories, every=True)
    html.show(corner(None, button("Scan all", "refresh", again, shortcut="R", look="quiet")))
    html.show(
        tag(
            "div.overview",
            notices.heading("Repositories", "As of each one's last scan. Nothing private counts."),
            notices.warning(f"No repository named {missing} is open to you.") if missing else None,
            _totals(rows),
        )
    )
    query = search_box("overview-search", "Search repositories")
    order = st.session_state.setdefault(_SORTED_BY, "Open items")
    found = sorted(
        (one for one in rows if matches(query, one.repository.name)), key=partial(_place, order)
    )
    most = max((one.summary.open.total() for one in rows if one.summary), default=0)
    lines = [_line(house, one, most) for one in found]
    html.show(
        table("repositories", [_heading(name, order) for name in _ORDERS], lines)
        if lines
        else notices.note("No repository matches that search.")
    )
    if not st.session_state.get(_ASKED):  # last, so that drawing shares the machine with no scan
        st.session_state[_ASKED], waiting = True, len(repositories)
        house.refresh(repositories)
    if waiting:
        st.session_state[_DRAWING] = True
        _await_scans(house, repositories, waiting)


@st.fragment(run_every=_POLL_SECONDS)
def _await_scans(house: House, repositories: Sequence[Repository], waiting: int) -> None:
    # Not within the page's own run, which would never end while the count keeps falling.
    is_poll = not st.session_state.pop(_DRAWING, False)
    if is_poll and sum(map(house.waits, repositories)) != waiting:
        st.rerun()
    html.show(tag("p.note.scanning", f"Checking {waiting:,} for changes…", role="status"))


def _place(order: str, one: _Row) -> tuple[bool, float, str]:
    is_unknown = one.summary is None and order != "Repository"
    figure = _ORDERS[order](one.summary) if one.summary else 0
    return is_unknown, figure, one.repository.name.casefold()


def _heading(name: str, order: str) -> Html:
    choose = partial(st.session_state.update, {_SORTED_BY: name})
    return button(name, f"sort-{name}", choose, look="sort.by" if name == order else "sort")


def _totals(rows: Sequence[_Row]) -> Html:
    known = [(one.repository.name, one.summary) for one in rows if one.summary]
    kinds = sum((one.open for _, one in known), Counter[Kind]())
    claims = sum(one.claims.claims for _, one in known)
    busy = sum(bool(one.open.total()) for _, one in known)
    reviewing = sum(bool(one.open[Kind.CHANGE]) for _, one in known)
    oldest = min(((one.oldest, name) for name, one in known if one.oldest), default=None)
    unscanned = f"; {len(rows) - len(known):,} not scanned yet" if len(known) < len(rows) else ""
    of_all = f"{len(rows):,} {'repository' if len(rows) == 1 else 'repositories'}"
    tiles = (
        ("Open items", f"{kinds.total():,}", f"in {busy:,} of {of_all}{unscanned}"),
        ("To review", f"{kinds[Kind.CHANGE]:,}", f"in {reviewing:,} of {of_all}"),
        (
            "Claims in doubt",
            f"{sum(one.claims.in_doubt for _, one in known):,}",
            f"of {counted(claims, 'claim')}",
        ),
        (
            "Oldest item",
            age(oldest[0]).removesuffix(" ago") if oldest else "–",
            f"in {oldest[1]}" if oldest else "nothing is waiting",
        ),
        ("Decided", f"{sum(one.decided for _, one in known):,}", f"in the last {RECENT_DAYS} days"),
    )
    return tag(
        "div.totals",
        (tag("div", tag("span", a), tag("b", b), tag("small", c)) for a, b, c in tiles),
    )


def _line(house: House, one: _Row, most: int) -> Html:
    repository, summary = one
    name = tag("a", tag("b", repository.name), href=house.link(repository))
    problem = repository.problem and notices.warning(prose(repository.problem))
    if summary is None:
        return tag("tr", tag("td", name), tag("td.soft", problem or "Not scanned yet", colspan=6))

    def linked(figure: int, page: str, *more: Child) -> Html:
        shown = tag("a", f"{figure:,}", href=house.link(repository, page))
        return tag("span", shown if figure else tag("span.soft", "0"), *more)

    claims = summary.claims
    return row(
        name,
        (_open_items(summary, most), problem),
        linked(summary.open[Kind.CHANGE], "reviews"),
        linked(claims.in_doubt, "dashboard", tag("span.soft", f" of {claims.claims:,}")),
        age(summary.oldest).removesuffix(" ago") if summary.oldest else tag("span.soft", "–"),
        linked(summary.decided, "log"),
        tag("span.soft", age(summary.scanned_at)),
    )


def _open_items(summary: StoredSummary, most: int) -> Html:
    if not summary.open.total():
        return tag("span.soft", "None" if summary.claims.claims else "Nothing was read")
    kinds = [(kind, summary.open[kind]) for kind in Kind if summary.open[kind]]
    parts = (tag(f"i.{kind}", style=f"width:{100 * n / most:.1f}%") for kind, n in kinds)
    return tag(
        "div.load",
        tag("b", f"{summary.open.total():,}"),
        tag("div", parts),
        tag("small", " · ".join(counted_kind(n, kind) for kind, n in kinds)),
    )
