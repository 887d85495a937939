"""Numbers as pages and sources write them, and the ways in which two can differ and agree."""

import re
from bisect import bisect_right
from collections.abc import Collection
from itertools import permutations
from typing import NamedTuple

from claimdesk.model.terms import STOP_WORDS

NUMBER = re.compile(
    r"(?<![A-Za-z0-9_.,/#§-])(\d{1,3}(?:,\d{3})+|\d{1,15})(\.\d{1,9})?(?![\d/]|[.,:-]\d)"
)
ANY_NUMBER = re.compile(r"\d{1,3}(?:[, ]\d{3})+(?:\.\d{1,9})?(?!\d)|\d{1,15}[.,]\d{1,9}|\d{1,15}")
_UNIT = re.compile(
    r" ?(%|percent(?!age)\b|per cent\b|[x×](?![a-z\d])|[a-z]{1,20}|[\u4e00-\u9fff])", re.I
)
_SAME_UNIT = {"percent": "%", "per cent": "%", "×": "x"}
_ROUGHLY = re.compile(
    r"(?i)(?:about|around|roughly|nearly|almost|approximately|over|under|than|least|most|up "
    r"to|[~≈<>≥≤约近]|超过)\W{0,3}$"
)
_LABELLED = re.compile(
    r"(?i)(?:figure|fig|table|section|chapter|step|page|level|phase|version|part|tier|第)\.? ?$"
)
_ROUGH_SLACK, _ROUND_SLACK = 0.15, 0.03
_MOST_OPERANDS = 12


class Figure(NamedTuple):
    written: str
    at: int
    value: float
    unit: str
    """`$` for any currency sign, or else what follows it."""
    is_rough: bool

    @property
    def precision(self) -> float:
        """Half of its last digit."""
        return 0.5 * 10.0 ** -len(self.written.partition(".")[2])

    @property
    def slack(self) -> float:
        """How far from it a number may lie that it stands for."""
        is_round = "." not in self.written and self.written.endswith("0")
        share = _ROUGH_SLACK if self.is_rough else _ROUND_SLACK if is_round else 0
        return max(self.precision, self.value * share)

    def is_among(self, values: list[float]) -> bool:
        """However rounded, and as a share too. `values` are sorted."""
        for scale in (1, 0.01):
            at = bisect_right(values, (self.value + self.slack) * scale + 1e-9)
            if at and values[at - 1] >= (self.value - self.slack) * scale - 1e-9:
                return True
        return False

    def follows_from(self, values: Collection[float]) -> bool:
        """A page may work out a sum, a difference, a ratio or what is left of 100%."""
        pairs = permutations([0.0, *sorted(values)[:_MOST_OPERANDS], 100.0], 2)
        results = (
            result
            for a, b in pairs
            if b
            for result in (a + b, a - b, a / b, 100 * a / b, 100 * abs(a - b) / b)
        )
        return any(abs(result - self.value) <= self.precision * 1.2 for result in results)


def figures_in(text: str) -> list[Figure]:
    """The numbers that count or measure something."""
    found = []
    for number in NUMBER.finditer(text):
        before, after = (
            text[max(0, number.start() - 16) : number.start()],
            _UNIT.match(text, number.end()),
        )
        unit = _SAME_UNIT.get(after[1].lower(), after[1].lower()) if after else ""
        unit = "$" if before.endswith(("$", "€", "£")) else unit
        if unit and unit not in STOP_WORDS and not _LABELLED.search(before):
            value, is_rough = float(number[0].replace(",", "")), bool(_ROUGHLY.search(before))
            found.append(Figure(number[0], number.start(), value, unit, is_rough))
    return found


def values_in(text: str) -> list[float]:
    """Sorted. A comma may group digits or mark decimals, so both readings count."""
    readings = {
        reading
        for written in set(ANY_NUMBER.findall(text))
        for reading in (re.sub("[, ]", "", written), written.replace(",", ".", 1), *written.split())
    }
    return sorted({float(r) for r in readings if r.replace(".", "", 1).isdecimal()})
