"""What the librarian's pages show."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from claimdesk.model.claim import Claim
from claimdesk.model.decision import Decision, Ruling
from claimdesk.model.item import Item, Passage
from claimdesk.model.tier import Tier
from claimdesk.model.times import format_time

ASPECTS = ("metric", "population", "time axis", "unit", "method")


class Aspect(NamedTuple):
    """One row of the alignment grid."""

    name: str
    cells: tuple[str, ...]
    """One a claim; empty where its text does not say."""

    @property
    def differs(self) -> bool:
        return len({cell.casefold().strip() for cell in self.cells if cell.strip()}) > 1

    def to_json(self) -> dict[str, Any]:
        return {"aspect": self.name, "cells": list(self.cells), "differs": self.differs}


@dataclass(frozen=True, kw_only=True)
class CitedSource:
    name: str
    """Its path, its address, or what pages call it."""
    title: str | None
    publisher: str | None
    type: str | None
    tier: Tier
    incentive: str | None
    rated_by: str | None
    """The person who rated it, or else the file that states its tier."""
    confirmed: bool
    copies: tuple[str, ...]
    pages: tuple[str, ...]
    claims: int
    """How many rest on it."""
    checked: int
    """Sentences that were compared with it."""
    cannot_check: dict[str, int] = field(default_factory=dict)
    """Sentences that could not be, by cause."""

    def is_of(self, *, publisher: str | None = None, type: str | None = None) -> bool:
        """In any letter case. What is not asked for fits."""
        pairs = ((publisher, self.publisher), (type, self.type))
        return all(
            asked is None or asked.casefold() == (own or "").casefold() for asked, own in pairs
        )

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True, kw_only=True)
class OpenQuestion:
    item: Item
    pages: tuple[str, ...]
    tags: tuple[str, ...]
    asked_at: datetime | None
    leads: tuple[Passage, ...] = ()
    """Passages of sources added since, which seem to bear on it."""

    def to_json(self) -> dict[str, Any]:
        return self.item.to_json() | {
            "pages": self.pages,
            "tags": self.tags,
            "asked_at": format_time(self.asked_at),
            "new_sources": [{"path": p.path, "line": p.line, "text": p.text} for p in self.leads],
        }


@dataclass(frozen=True, kw_only=True)
class Result:
    """A claim that answers a search, with what people have already said of it."""

    claim: Claim
    items: tuple[Item, ...] = ()
    """Those that name it, then the tensions that its section marks."""
    rulings: tuple[tuple[Decision, Ruling], ...] = ()
    """Oldest first."""

    def to_json(self) -> dict[str, Any]:
        return self.claim.to_json() | {
            "form": self.claim.form,
            "items": [
                {"id": item.id, "kind": item.kind, "state": item.state, "summary": item.summary}
                for item in self.items
            ],
            "decisions": [
                {
                    "id": decision.id,
                    "action": ruling.action,
                    "actor": decision.actor,
                    "recorded_at": format_time(decision.recorded_at),
                    "text": ruling.text,
                    "note": ruling.note,
                }
                for decision, ruling in self.rulings
            ],
        }
