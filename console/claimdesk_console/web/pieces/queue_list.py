"""The queue as a list beside the item."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from claimdesk.model import Item
from claimdesk_console.web.order import position
from claimdesk_console.web.pieces.html import Child, Html, tag
from claimdesk_console.web.pieces.items import kind_chip
from claimdesk_console.web.pieces.picks import on_pick

# It is drawn again at every key press, so a long queue shows only the current stretch.
_STRETCH = 15


def queue_list(
    items: Sequence[Item], current: Item, new: Collection[str], go_to: Callable[[str], None]
) -> Html:
    def entry(item: Item, label: Child) -> Html:
        pick = on_pick(f"item-{item.id}", partial(go_to, item.id))
        return tag(
            "button.entry", label, data_pick=pick, aria_current="true" if item is current else None
        )

    start = position(items, current) // _STRETCH * _STRETCH
    end = start + _STRETCH
    return tag(
        "nav.list",
        entry(items[start - 1], f"↑ {start:,} before") if start else None,
        (entry(item, _label(item, item.id in new)) for item in items[start:end]),
        entry(items[end], f"↓ {len(items) - end:,} more") if end < len(items) else None,
        aria_label="Queue",
    )


def _label(item: Item, is_new: bool) -> Child:
    names = dict.fromkeys(claim.path.rpartition("/")[2] for claim in item.claims)
    # A question that a decision opened is written in that decision's record.
    files = "" if item.opened_by and not item.diff else ", ".join(names)
    new = tag("span.chip.new", "new") if is_new else None
    return kind_chip(item), new, tag("i", files), tag("p", item.summary.replace("`", ""))
