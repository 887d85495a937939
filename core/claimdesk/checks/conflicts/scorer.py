"""Small boosted trees over the rules' signals. training/train_scorer.py writes them."""

import json
import math
from collections.abc import Mapping
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

SCORER_FILE = Path(__file__).with_name("scorer.json")

Tree = Any
"""A leaf's log-odds, or [signal, threshold, tree if at most that, tree if above]."""


class Forest:
    """All trees go down one level at a time, which is four times quicker than one by one."""

    def __init__(self, trees: list[Tree]) -> None:
        numbers: dict[str, int] = {}
        nodes = [(tree, 0) for tree in trees]
        rows = []
        for at, (node, depth) in enumerate(nodes):  # it grows by each node's children
            if isinstance(node, list):
                signal = numbers.setdefault(node[0], len(numbers))
                rows.append((signal, node[1], len(nodes), 0))
                nodes += [(child, depth + 1) for child in node[2:]]
            else:
                rows.append((0, math.inf, at, node))
        self._signals, self._thresholds, self._lower, self._odds = map(
            np.array, zip(*rows, strict=True)
        )
        self._values, self._roots, self._depth = (
            itemgetter(*numbers),
            np.arange(len(trees)),
            nodes[-1][1],
        )

    def chance(self, signals: Mapping[str, float]) -> float:
        values, at = np.array(self._values(signals), float, ndmin=1), self._roots
        for _ in range(self._depth):
            at = self._lower[at] + (values[self._signals[at]] > self._thresholds[at])
        return 1 / (1 + math.exp(-self._odds[at].sum()))


@cache
def _trees() -> dict[str, list[Tree]]:
    trees: dict[str, list[Tree]] = json.loads(SCORER_FILE.read_bytes())["forests"]
    return trees


@cache
def _forest(question: str) -> Forest:
    return Forest(_trees()[question])


def chance(question: str, signals: Mapping[str, float]) -> float:
    return _forest(question).chance(signals)
