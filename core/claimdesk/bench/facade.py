"""`desk.wiki`. Ratings, tensions and answers are decisions, so they go through `Desk.decide`."""

from collections.abc import Callable

from claimdesk.bench import catalogue, questions
from claimdesk.checks.wiki.alignment import aligned
from claimdesk.decisions.sitting import Sitting
from claimdesk.errors import BadInput
from claimdesk.model import TIERS, Claim, Kind, Tier, Viewer
from claimdesk.model.bench import Aspect, CitedSource, OpenQuestion
from claimdesk.model.ids import by_prefix


class Wiki:
    def __init__(self, sitting: Callable[[], Sitting]) -> None:
        self._sitting = sitting
        self._leads: dict[Viewer, questions.Leads] = {}

    def tiers(self) -> tuple[Tier, ...]:
        """Best first."""
        scales = self._sitting().scan.scales
        return scales.tiers if scales else TIERS

    def sources(self, viewer: Viewer) -> list[CitedSource]:
        """Each once, however many its copies. The most cited of the unrated come first."""
        sitting = self._sitting()
        return catalogue.cited_sources(sitting.scan, sitting.snapshot.seen_by(viewer).reading)

    def resting_on(self, viewer: Viewer, source: str) -> list[Claim]:
        """The claims that cite a source themselves, then those whose page does."""
        sitting = self._sitting()
        return catalogue.resting_on(source, sitting.scan, sitting.snapshot.seen_by(viewer).reading)

    def questions(self, viewer: Viewer) -> list[OpenQuestion]:
        """Those on which a new source seems to bear come first, then the oldest."""
        sitting = self._sitting()
        scan, snapshot = sitting.scan, sitting.snapshot.seen_by(viewer)
        self._leads = {who: own for who, own in list(self._leads.items()) if own.tree is scan.tree}
        leads = self._leads[viewer] = self._leads.get(viewer) or questions.Leads(scan, snapshot)
        return questions.open_questions(snapshot, leads)

    def tensions(self, viewer: Viewer) -> list[OpenQuestion]:
        """Those that a wiki marks as open. An answer closes one as it does a question."""
        return questions.open_tensions(self._sitting().snapshot.seen_by(viewer))

    def alignment(self, viewer: Viewer, item: str) -> list[Aspect]:
        """The grid of a conflict, prefilled. Its cells follow the order of the item's claims."""
        sitting = self._sitting()
        items = {found.id: found for found in sitting.snapshot.seen_by(viewer).items}
        found = by_prefix(items, item, "item with the id")
        if found.kind is not Kind.CONFLICT:
            raise BadInput(f"Only a conflict can be aligned, and this is a {found.kind} item.")
        return aligned(found.claims, sitting.scan)
