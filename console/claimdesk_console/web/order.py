"""The queue as one person works through it: nothing moves until they refresh."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from claimdesk.model import Item, Snapshot


def position(items: Sequence[Item], item: Item) -> int:
    """`index` would compare every field of every item before it."""
    return next(at for at, other in enumerate(items) if other is item)


@dataclass
class Order:
    current: str | None = None
    """The item on screen. It may since have been decided."""
    new: set[str] = field(default_factory=set)
    """Open items that arrived later, and so stand at the end."""
    _late: set[str] = field(default_factory=set)
    _places: dict[str, int] = field(default_factory=dict)
    _matters: dict[tuple[str | None, ...], int] = field(default_factory=dict)
    _snapshot: Snapshot | None = None
    _arranged: Sequence[Item] = ()

    def arrange(self, snapshot: Snapshot) -> Sequence[Item]:
        """Its open items: the same object until the snapshot is another."""
        if snapshot is not self._snapshot:
            places, is_late = self._places, bool(self._places)
            items = {item.id: item for item in snapshot.queue}
            for name in [name for name in items if name not in places]:
                self._place(items[name], is_late=is_late)
            self._arranged = [items[name] for name in sorted(items, key=places.__getitem__)]
            self._snapshot, self.new = snapshot, self._late & items.keys()
        return self._arranged

    def settle(self, items: Sequence[Item]) -> Item | None:
        """The current item, or the one after it, or else the first."""
        at = bisect_left(
            items, self._places.get(self.current or "", 0), key=lambda item: self._places[item.id]
        )
        same = (item for item in islice(items, at, None) if item.id == self.current)
        item = next(chain(same, items[at : at + 1], items), None)
        if item:
            self.current = item.id
        return item

    def step(self, items: Sequence[Item], by: int) -> None:
        if item := self.settle(items):
            self.current = items[(position(items, item) + by) % len(items)].id

    def _place(self, item: Item, *, is_late: bool) -> None:
        # An item gets a new id when one of its claims is settled. The rest keeps its place.
        matters = [(item.kind, item.subject, c.id) for c in item.claims if item.subject]
        place = next((self._matters[m] for m in matters if m in self._matters), None)
        if place is None and is_late:
            self._late.add(item.id)
        place = self._places[item.id] = len(self._places) if place is None else place
        self._matters.update(dict.fromkeys(matters, place))
