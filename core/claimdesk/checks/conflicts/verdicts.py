"""Judges candidate pairs, and remembers the verdicts by the two claims' content."""

import marshal
from collections.abc import Callable, Iterator
from functools import cache as cache_in_memory
from typing import Any, NamedTuple

import numpy as np

from claimdesk.checks.conflicts.postings import Numbers
from claimdesk.checks.conflicts.verdict import Verdict
from claimdesk.model import Cache, Relation

_SPACE = "conflict-verdicts"
_MIX = 0x1E3779B97F4A7C15


class Judged(NamedTuple):
    first: int
    second: int
    forward: Verdict
    """If the first is the older."""
    backward: Verdict


Rows = list[tuple[Any, ...]]
"""The two verdicts of a pair, as plain values."""
Judge = Callable[[list[tuple[int, int]]], list[Rows | None]]


def rows_of(forward: Verdict, backward: Verdict) -> Rows:
    return [(one.relation.value, *one[1:-1], int(one.basis)) for one in (forward, backward)]


def judged(
    pairs: Numbers, signatures: Numbers, judge: Judge, cache: Cache, version: str
) -> Iterator[Judged]:
    """Those of which `judge` had something to say. Of the rest, only a hash is kept."""
    firsts, seconds = pairs >> 32, pairs & 0xFFFFFFFF
    names = signatures[firsts] * _MIX + signatures[seconds]
    kept = cache.get(_SPACE, [version]).get(version)
    stored: tuple[bytes, dict[int, Any]] = marshal.loads(kept) if kept else (b"", {})
    seen, known = stored
    unseen = np.flatnonzero(~_among(names, np.frombuffer(seen, np.int64)))
    # Texts that are repeated are judged once, in the claims' order, so that each is read once.
    new = np.sort(unseen[np.unique(names[unseen], return_index=True)[1]])
    fresh = judge(list(zip(firsts[new].tolist(), seconds[new].tolist(), strict=True)))
    known |= {name: rows for name, rows in zip(names[new].tolist(), fresh, strict=True) if rows}
    said = np.flatnonzero(_among(names, np.array(sorted(known), np.int64)))
    if len(new):
        current = {name: known[name] for name in names[said].tolist()}
        cache.put(_SPACE, {version: marshal.dumps((np.sort(names).tobytes(), current))})
        cache.keep(_SPACE, [version])
    verdicts_of = cache_in_memory(lambda name: [_verdict(row) for row in known[name]])
    for first, second, name in zip(
        *(one[said].tolist() for one in (firsts, seconds, names)), strict=True
    ):
        yield Judged(first, second, *verdicts_of(name))


def _among(names: Numbers, ordered: Numbers) -> "np.ndarray[Any, np.dtype[np.bool_]]":
    if not len(ordered):
        return np.zeros(len(names), bool)
    return np.asarray(ordered[np.searchsorted(ordered, names) % len(ordered)] == names)


def _verdict(row: tuple[Any, ...]) -> Verdict:
    return Verdict(Relation(row[0]), *row[1:])
