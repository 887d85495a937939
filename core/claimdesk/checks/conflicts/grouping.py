"""Three or more claims on one point are one item."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from claimdesk.checks.conflicts.verdict import CLASHES, Basis, Pair
from claimdesk.model import Claim, Relation

MAX_CLAIMS = 12
_JOINING = CLASHES | {Relation.DUPLICATE}


def grouped(pairs: Iterable[Pair], apart: Callable[[Claim, Claim], bool]) -> list[list[Pair]]:
    """Each group's surest pair comes first.

    Two groups join only if each claim of one clashes with or repeats each claim of the other.
    One decision may remove all but one of them, so a mere path of clashes is not enough.
    """
    ranked = sorted(pairs, key=_rank)
    linked = {
        frozenset((pair.older.id, pair.newer.id))
        for pair in ranked
        if pair.verdict.relation in _JOINING and not pair.chain
    }
    members: dict[str, list[Claim]] = {}
    for pair in ranked:
        first, second = (members.setdefault(c.id, [c]) for c in (pair.older, pair.newer))
        if first is second or len(first) + len(second) > MAX_CLAIMS:
            continue
        if all(
            frozenset((a.id, b.id)) in linked and a.private == b.private and not apart(a, b)
            for a, b in product(first, second)
        ):
            first.extend(second)
            members.update(dict.fromkeys((claim.id for claim in second), first))
    groups: dict[tuple[str, str], list[Pair]] = {}
    between: set[frozenset[tuple[str, str | None]]] = set()
    for pair in ranked:
        ends = sorted(members[claim.id][0].id for claim in (pair.older, pair.newer))
        texts = frozenset((claim.text, claim.scope.user) for claim in (pair.older, pair.newer))
        if ends[0] == ends[1]:
            groups.setdefault((ends[0], ""), []).append(pair)
        elif (
            texts not in between
        ):  # lines that were written many times make one item, not all pairs
            groups[pair.older.id, pair.newer.id] = [pair]
        between.add(texts)
    return list(groups.values())


def thinned(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """A ban that is written twice and broken ten times needs each claim once, not twenty pairs."""
    seen: set[tuple[str, str, bool]] = set()
    for pair in sorted(pairs, key=_rank):
        is_private = pair.older.private or pair.newer.private
        ends = {(pair.verdict.reason, c.id, is_private) for c in (pair.older, pair.newer)}
        if pair.verdict.basis != Basis.POLICY or not ends <= seen:
            yield pair
        seen |= ends


def _rank(pair: Pair) -> tuple[bool, float, str, str]:
    verdict = pair.verdict
    return verdict.relation not in CLASHES, -verdict.confidence, pair.older.id, pair.newer.id
