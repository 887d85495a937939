"""Search, and the filters by kind and channel. The queue and the batch table share them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from claimdesk.model import Channel, Item, Kind
from claimdesk_console.web.pieces import html
from claimdesk_console.web.pieces.html import Html, tag
from claimdesk_console.web.pieces.picks import button
from claimdesk_console.web.pieces.table import matches, search_box

_SEARCH = "item-search"


@dataclass
class Filters:
    chosen: dict[type, str] = field(default_factory=dict)
    """By `Kind` and `Channel`, the one that an item must have."""
    # Every key press draws the page again, so nothing is worked out twice for one item.
    _traits: dict[str, frozenset[str]] = field(default_factory=dict)
    _query: str = ""
    _matching: dict[str, bool] = field(default_factory=dict)

    def apply(self, items: Sequence[Item]) -> Sequence[Item]:
        query, wanted = st.session_state.get(_SEARCH) or "", set(self.chosen.values())
        if query != self._query:
            self._query, self._matching = query, {}
        if wanted:
            items = [item for item in items if wanted <= self._traits_of(item)]
        return list(filter(self._matches, items)) if query else items

    def show(self, items: Sequence[Item]) -> None:
        search_box(_SEARCH, "Search the queue")
        counts = Counter[str]()
        for traits, count in Counter(map(self._traits_of, items)).items():
            counts.update(dict.fromkeys(traits, count))
        html.show(tag("div.filters", (tag("div", self._chips(r, counts)) for r in (Kind, Channel))))

    def clear(self) -> None:
        self.chosen.clear()
        st.session_state[_SEARCH] = ""

    def _chips(self, traits: Iterable[str], counts: Counter[str]) -> Iterator[Html]:
        for trait in traits:
            is_chosen = trait in self.chosen.values()
            if counts[trait] or is_chosen:
                label = (trait, tag("span", f"{counts[trait]:,}"))
                yield button(
                    label, f"only-{trait}", partial(self._toggle, trait), pressed=is_chosen
                )

    def _toggle(self, trait: str) -> None:
        if self.chosen.pop(type(trait), None) != trait:
            self.chosen[type(trait)] = trait

    def _traits_of(self, item: Item) -> frozenset[str]:
        if (traits := self._traits.get(item.id)) is None:
            channels = (claim.channel for claim in item.claims)
            traits = self._traits[item.id] = frozenset((item.kind, *channels))
        return traits

    def _matches(self, item: Item) -> bool:
        if item.id not in self._matching:
            about = (item.id, item.kind, item.relation, item.summary, item.reason, item.group)
            claims = (f"{claim.path} {claim.text}" for claim in item.claims)
            self._matching[item.id] = matches(self._query, *about, *claims)
        return self._matching[item.id]
