"""The conflicts of a few memories, as a scan would raise them, without the scan."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations

from claimdesk.checks.conflicts.among import pair_of
from claimdesk.checks.conflicts.items import items_of
from claimdesk.checks.conflicts.verdict import Pair
from claimdesk.decisions.standing import standing
from claimdesk.memory.files import Files
from claimdesk.memory.filing import ANY, TOPIC, audiences_of
from claimdesk.memory.finding import ACTIVE, Finder, rarity
from claimdesk.model import Claim, Item, Kind, Reading, Source, State, Viewer
from claimdesk.model.memory import Memory, Status
from claimdesk.model.scope import EVERYONE
from claimdesk.sources.memories import source_of

MOST_TO_SCAN = 2000
"""A store of up to this many memories is scanned for what the rules alone cannot see."""
_NEAREST = 6
_MOST_NEIGHBOURS = 14
_MOST_CLAIMS = 120
_CERTAIN = 100.0
# The more memories a reader has, the more of its weight a neighbour must share.
_LEAST_SHARE = ((50, 0.0), (500, 0.2), (3000, 0.35))
_CROWDED_SHARE = 0.5
_FEW = 100
_SOUGHT_WIDELY = 2
"""In a large store, the later results look only for rivals that fill their very frame."""

Then = Callable[[Iterable[Memory]], list[Memory]]
"""Of some latest versions, those to judge, as they stood at the time in question."""


def active(memories: Iterable[Memory]) -> list[Memory]:
    return [memory for memory in memories if memory.status is Status.ACTIVE]


def is_clear(pair: Pair) -> bool:
    """The judge is sure, or the two say little besides the point on which they differ."""
    return pair.verdict.confidence >= 0.85 or pair.verdict.unexplained < 4


class Doubts:
    def __init__(self, finder: Finder | None, files: Files, then: Then = active) -> None:
        self._finder, self._files, self._then = finder, files, then
        self.memories: dict[str, Memory] = {}
        """All that were met, by id."""
        self.needs_scan = False
        """One of them is in a pair that only a scan can judge."""
        self._claims: dict[str, Claim] = {}
        self._judged: dict[frozenset[str], Pair | None] = {}

    @property
    def pairs(self) -> list[Pair]:
        return [pair for pair in self._judged.values() if pair]

    def _seek(self, memory: Memory, viewer: Viewer, *, widely: bool) -> None:
        """Judges a memory against its neighbours in the store."""
        claim = self._meet(memory)
        neighbours, crowd = self._neighbours(memory, viewer, widely)
        # Many memories hold many look-alikes. The unclear ones are left to a scan's own search.
        judge = partial(self._judge, if_clear=crowd > _FEW)
        rivals = [other for other in map(self._meet, neighbours) if judge(claim, other)]
        for first, second in combinations(rivals, 2):
            judge(first, second)

    def gather(self, memories: Sequence[Memory], viewer: Viewer) -> None:
        """Judges the pairs of these memories that are on record, and those with the files."""
        asked = {self._meet(memory).id for memory in memories}
        recorded = self._finder.pairs(asked) if self._finder else {}
        for at, memory in enumerate(memories):
            if (memory.id, memory.id) not in recorded:  # it is new, imported or reworded
                self._seek(memory, viewer, widely=at < _SOUGHT_WIDELY)
            for other in self._files.near(self._claims[memory.id]):
                self._judge(self._claims[memory.id], self._claims.setdefault(other.id, other))
        # An item holds a whole group, so follow the pairs to their end.
        while self._finder:
            self._follow(self._finder, recorded)
            ahead = {claim.id for pair in self.pairs for claim in (pair.older, pair.newer)} - asked
            if not ahead or len(asked) > _MOST_CLAIMS:
                break
            asked |= ahead
            recorded = self._finder.pairs(ahead)

    def items(self) -> list[Item]:
        """Those that are not harmless, with what people have decided."""
        ledger = self._files.ledger
        items = items_of(self.pairs, ledger.settled)
        if not any(
            ledger.about(claim) for pair in self.pairs for claim in (pair.older, pair.newer)
        ):
            return items
        sources: dict[str, Source] = dict(self._files.scan.reading.sources)
        sources |= {memory.path: source_of(memory) for memory in self.memories.values()}
        scan = replace(self._files.scan, reading=Reading(sources), found=tuple(items))
        stood = standing(scan, {})
        return [i for i in stood if i.kind is Kind.CONFLICT and i.state is not State.HARMLESS]

    def _follow(self, finder: Finder, recorded: Mapping[tuple[str, str], bool]) -> None:
        unmet = {other for _, other in recorded} - self._claims.keys()
        stored = finder.latest(unmet)
        # The highest origin first, so that no number of repeats crowds it out.
        ranked = sorted(self._then(stored.values()), key=lambda m: (m.origin.rank, m.recorded_at))
        for memory in ranked[-_MOST_CLAIMS:]:
            self._meet(memory)
        filed = (self._files.claims.get(name) for name in unmet - stored.keys())
        self._claims |= {claim.id: claim for claim in self._files.scan.dated(filter(None, filed))}
        for (first, second), needs_scan in recorded.items():
            if first != second and second in self._claims:
                self.needs_scan |= needs_scan
                self._judge(self._claims[first], self._claims[second])

    def _neighbours(self, memory: Memory, viewer: Viewer, widely: bool) -> tuple[list[Memory], int]:
        """With the number of memories among which they were found."""
        if self._finder is None:
            return [], 0
        audiences = audiences_of(viewer)
        if viewer.user and not viewer.agent:
            audiences.append((viewer.user, EVERYONE))
        topics = self._files.filing.topics(memory.text)
        every = set().union(*topics)
        words, total = self._finder.weighed(audiences, TOPIC, every if widely else topics.exact)
        if total <= _NEAREST:  # two that share no word can still clash
            everything, _ = self._finder.weighed(audiences, ANY, [""])
            found = self._finder.best(everything.values(), ACTIVE, _NEAREST)
            return self._then(other for other, _ in found if other.id != memory.id), total
        if not widely and total > MOST_TO_SCAN:
            words = {topic: word for topic, word in words.items() if word.memories > 1}
        elif not widely:
            words, _ = self._finder.weighed(audiences, TOPIC, every)
        share = next((share for most, share in _LEAST_SHARE if total <= most), _CROWDED_SHARE)
        unheard = len(topics.loose - words.keys()) * rarity(1, total)
        least = share * (unheard + sum(w.weight for t, w in words.items() if t in topics.loose))
        weighed = (
            w if t in topics.loose else w._replace(weight=_CERTAIN) for t, w in words.items()
        )
        found = self._finder.best(weighed, ACTIVE, _MOST_NEIGHBOURS)
        found = [(other, score) for other, score in found if other.id != memory.id]
        near = (
            other
            for at, (other, score) in enumerate(found)
            if score >= _CERTAIN or (at < _NEAREST and score >= least)
        )
        return self._then(near), total

    def _meet(self, memory: Memory) -> Claim:
        if memory.id not in self.memories:
            self.memories[memory.id], self._claims[memory.id] = memory, memory.claim
        return self._claims[memory.id]

    def _judge(self, first: Claim, second: Claim, *, if_clear: bool = False) -> Pair | None:
        both = frozenset((first.id, second.id))
        if both not in self._judged:
            pair = pair_of(first, second, self._files.config)
            if pair and if_clear and not is_clear(pair):
                return None
            self._judged[both] = pair
        return self._judged[both]
