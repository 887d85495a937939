"""The queue at one moment. Pages read this and never scan."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property

from claimdesk.model.item import Item
from claimdesk.model.people import Viewer
from claimdesk.model.reading import Reading
from claimdesk.model.scope import Scope
from claimdesk.model.words import State

Progress = Callable[[str, float], None]
"""Told what is being done, and how much of it is done, from 0 to 1."""


def no_progress(step: str, done: float) -> None:
    """For callers that show none."""


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    items: tuple[Item, ...]
    """In every state, most important first."""
    reading: Reading
    scanned_at: datetime
    outdated: bool = False
    """Decisions have edited files since the scan, so another may find more."""
    unshared: frozenset[str] = frozenset()
    """Paths that notices name and that git does not hold, such as a skipped private file."""
    _views: dict[Viewer, "Snapshot"] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @property
    def queue(self) -> list[Item]:
        return [*self._open]

    @cached_property
    def _open(self) -> list[Item]:
        return [item for item in self.items if item.state is State.OPEN]

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items}

    def seen_by(self, viewer: Viewer) -> "Snapshot":
        if viewer.user is None:
            return self
        if viewer not in self._views:
            self._views[viewer] = self._view(viewer)
        return self._views[viewer]

    def _view(self, viewer: Viewer) -> "Snapshot":
        sources = {
            path: source
            for path, source in self.reading.sources.items()
            if not source.private or viewer.is_within(source.scope)
        }
        hidden = self.reading.sources.keys() - sources.keys()
        hidden |= set() if viewer.is_within(Scope()) else self.unshared
        notices = tuple(notice for notice in self.reading.notices if notice.path not in hidden)
        items = tuple(item for item in self.items if all(map(viewer.sees, item.claims)))
        return replace(self, items=items, reading=Reading(sources, notices))
