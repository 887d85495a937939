"""The figures at the top, and whether things are getting better."""

from collections import Counter
from typing import NamedTuple

from claimdesk.model import Kind
from claimdesk.reports.dashboard import Dashboard
from claimdesk.reports.frames import merged
from claimdesk.reports.trend import Direction
from claimdesk_console.dashboard.panel import duration, percent
from claimdesk_console.dashboard.selections import Selection
from claimdesk_console.web.pieces.html import Html, tag
from claimdesk_console.web.pieces.wording import counted, counted_kind

_VERDICTS = {
    Direction.BETTER: ("↓", "Getting better"),
    Direction.WORSE: ("↑", "Getting worse"),
    Direction.STEADY: ("=", "Holding steady"),
}


class Tile(NamedTuple):
    selection: Selection
    value: str
    detail: str


def verdict(dashboard: Dashboard) -> Html | None:
    if dashboard.trend is None:
        return None
    direction, then, now = dashboard.trend
    sign, words = _VERDICTS[direction]
    compared = (
        f"{now.in_doubt:,} of {counted(now.claims, 'claim')} in doubt, against "
        f"{then.summary.in_doubt:,} of {then.summary.claims:,} on "
        f"{then.commit.at.day} {then.commit.at:%b %Y}."
    )
    marked = tag("span.sign", sign, aria_hidden="true")
    return tag(f"p.verdict.{direction}", marked, tag("span", tag("b", words, ". "), compared))


def tiles(dashboard: Dashboard) -> list[Tile]:
    summary, queue = dashboard.summary, merged(dashboard.items["entries"])
    doubts = {
        "drifted": summary.drift,
        "stale": summary.stale,
        "unresolved": summary.unresolved,
        "expired": summary.expired,
    }
    kinds = Counter(Kind(entry.kind) for entry in queue).most_common()
    ages, waits = dashboard.items["days"].dropna(), dashboard.decisions["days"].dropna()
    dated = dashboard.items.loc[ages.sort_values(ascending=False).index]
    return [
        Tile(
            Selection("Claims in doubt", [e for e in queue if e.kind in (Kind.DRIFT, Kind.STALE)]),
            f"{summary.in_doubt:,}",
            _listed(doubts) or f"of {counted(summary.claims, 'claim')}",
        ),
        Tile(
            Selection("Open items", queue),
            f"{len(queue):,}",
            ", ".join(counted_kind(n, kind) for kind, n in kinds) or "the queue is empty",
        ),
        Tile(
            Selection("Oldest item", merged(dated["entries"])),
            duration(ages.max()) if len(ages) else "–",
            f"the median is {duration(ages.median())}" if len(ages) else "nothing is waiting",
        ),
        Tile(
            Selection("Time to decide", merged(dashboard.decisions["entries"])[::-1]),
            duration(waits.median()) if len(waits) else "–",
            f"the median of {counted(len(waits), 'item')}" if len(waits) else "no decisions yet",
        ),
        Tile(
            Selection("Bound to evidence", [entry for entry in queue if entry.kind is Kind.STALE]),
            percent(summary.bound, summary.claims),
            f"{summary.bound:,} of {counted(summary.claims, 'claim')}",
        ),
    ]


def tile_row(shown: list[Tile]) -> Html:
    return tag(
        "div.tiles",
        (
            selection.button(
                "tile", tag("span", selection.title), tag("b", value), tag("small", detail)
            )
            for selection, value, detail in shown
        ),
    )


def _listed(counts: dict[str, int]) -> str:
    return ", ".join(
        f"{number:,}\N{NO-BREAK SPACE}{name}" for name, number in counts.items() if number
    )
