"""Compares one sentence with the text of its source. In doubt, it accuses nobody."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import islice, pairwise
from math import ceil
from typing import NamedTuple

from claimdesk.checks.wiki.figures import ANY_NUMBER, NUMBER, Figure, figures_in, values_in
from claimdesk.checks.wiki.neighbours import Neighbours
from claimdesk.model.terms import STOP_WORDS
from claimdesk.sources.wiki.citations import LINK, plain

UP = (
    "rose rise rises risen rising increased increase increases grew grow grows grown "
    "raised raise raises climbed climbs jumped 上升 增加 提高 增长 提升"
)
DOWN = (
    "fell fall falls fallen falling decreased decrease decreases dropped drop drops "
    "declined decline declines reduced reduce reduces lowered lowers shrank cut cuts 下降 "
    "减少 降低 下跌"
)
BETTER, WORSE = "improved improves 改善", "worsened worsens degraded degrades 恶化"
HIGHER, LOWER = "higher", "lower"
FASTER, SLOWER = "faster", "slower"
DIRECTIONS = {
    word: (axis, sign)
    for axis, pair in enumerate([(UP, DOWN), (BETTER, WORSE), (HIGHER, LOWER), (FASTER, SLOWER)])
    for sign, listed in zip((1, -1), pair, strict=True)
    for word in listed.split()
}
DIRECTIONS |= {"went up": (0, 1), "went down": (0, -1)}
# These give a direction only after a share: "26% more".
_AFTER_A_SHARE = {"more": (2, 1), "fewer": (2, -1), "less": (2, -1)}
_MOVES = DIRECTIONS | _AFTER_A_SHARE
DIRECTION = re.compile(
    r"(?i)\b(?:{})\b|{}|(?<=% )(?:{})\b".format(
        *("|".join(w for w in DIRECTIONS if w.isascii() == a) for a in (True, False)),
        "|".join(_AFTER_A_SHARE),
    )
)
_HAN_DIRECTION = re.compile("|".join(word for word in DIRECTIONS if not word.isascii()))
_WORD = re.compile(r"[\u4e00-\u9fff]|[^\W_\u4e00-\u9fff]+")
_HINT = re.compile(r"[\d\"“「\u4e00-\u9fff]")
_NEGATION = re.compile(
    r"(?i)\b(?:not|no|never|neither|without|unless|if|would|could|may|might)\b|n['’]t|[不没未]"
)
_QUOTATION = re.compile(r"[\"“「]([^\"“”「」]{12,600})[\"”」]")
_SAID = re.compile(
    r"(?i)(?:\b(?:says|said|writes?|wrote|states?|stated|notes|noted|concludes?|concluded|reports|"
    r"argues?|claims?|warns?|puts it|put it|words|quote[sd]?|observes?|observed|reported|"
    r"explains|admits|calls|called)"
    r"(?: that)?(?: [\w'’-]+){0,2}|according to [^,\"]{1,30}|写道|指出|表示|称|说)[:,：， ]*$"
)
_SAID_AFTER = re.compile(
    r"(?i)[, ]*(?:(?:\w+ ){0,3}(?:says|said|writes|wrote|concludes)\b|according to)"
)
_SIGNED = re.compile(r"\W*(?:[—–]|--) ?[^\"“”]{2,60}$|\W*\([^()]*raw/")
_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|(?<=[。！？])|\n[ \t]*(?:\r?\n|(?=[-*#|>] ))")
_LIGHT = "percent s time took take takes reached averaged stood went up down only just"
_NO_TOPIC = STOP_WORDS | _MOVES.keys() | set(_LIGHT.split())
_WHOSE = re.compile(
    r"(?i)^(?:according to [^,]{1,60}, "
    r"|[^,.]{1,60} (?:found|finds|reports|reported|shows|showed|says) that )"
)
_NAME = re.compile(r"(?<=.)\b([A-Z][A-Za-z]{2,})\W{1,3}$")
_MOST_PASSAGES = 200
_SHARED = 0.8
"""The share of a sentence's words that a passage must hold to be the one that it reports."""
_FEWEST_WORDS = 3
_MEASURES = ("%", "x", "$")
_NEAR = 90
_ALIKE, _LEAD = 6.0, 2.0
"""A paraphrased figure is the source's that has this likeness, and so much more than any other."""
_SURE_LEAD = 5.0
"""With less, another figure may be the right one, so no correction is offered."""
_FEWEST_QUOTED = 6


class Misreport(NamedTuple):
    what: str
    """`number`, `direction` or `quotation`."""
    at: int
    """Offset of the passage in the source."""
    said: str
    written: str
    """What the source has in its place; nothing for a quotation."""
    is_sure: bool = True
    """That `written` is what the page should say."""


def is_checkable(text: str) -> bool:
    if _HINT.search(text) and any(p.search(text) for p in (NUMBER, _QUOTATION, _HAN_DIRECTION)):
        return True
    return not DIRECTIONS.keys().isdisjoint(text.lower().rstrip(".").split())


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def _topic(text: str) -> list[str]:
    """Its words, roughly stemmed, without numbers and directions."""
    said = _words(text if text.isascii() else _HAN_DIRECTION.sub(" ", text))
    return [w.removesuffix("s")[:6] for w in said if w not in _NO_TOPIC and not w[0].isdigit()]


def _agree(ours: Figure, theirs: Figure) -> bool:
    """The source's is rough and the page's exact, or the page gives the rest of 100%."""
    is_rest = ours.unit == "%" and abs(ours.value + theirs.value - 100) < 0.5
    return is_rest or (theirs.is_rough and abs(ours.value - theirs.value) <= theirs.slack)


class Original:
    """The text of a source. `start` is where its front matter ends."""

    def __init__(self, text: str, start: int = 0) -> None:
        self._text, self._start = text, start
        self._topics: dict[int, set[str]] = {}

    def against(self, claim: str) -> Misreport | None:
        # A link's name is no part of what the sentence says.
        text = plain(
            LINK.sub(lambda link: link[0] if link["path"] and "/" not in link[0] else " ", claim)
        )
        text = _WHOSE.sub("", text)
        return self._quotation(plain(claim)) or self._number(text) or self._direction(text)

    def _number(self, text: str) -> Misreport | None:
        figures = figures_in(text)
        absent = [figure for figure in figures if not figure.is_among(self._values)]
        if len(absent) != 1:
            return None
        [ours] = absent
        others = set(values_in(text)) - {ours.value}
        for at in self._reported(text)[:1]:
            stated = figures_in(self._passage(at))
            rivals = [f for f in stated if f.unit == ours.unit and f.value not in others]
            # With two figures in the passage, the page's may be their sum or difference.
            if len(rivals) == 1 and not _agree(ours, rivals[0]):
                [theirs] = rivals
                return Misreport(
                    "number", self._starts[at] + theirs.at, ours.written, theirs.written
                )
        return self._paraphrased(text, ours, others) if ours.unit in _MEASURES else None

    def _paraphrased(self, text: str, ours: Figure, others: set[float]) -> Misreport | None:
        """A paraphrase keeps the words and figures around a number, if not the whole sentence."""
        name = _NAME.search(text[: ours.at][-40:])
        if name and name[1].lower() not in self._lower:
            return None  # the figure of something that the source never mentions
        rivals = [f for f in self._measures if f.unit == ours.unit and f.value not in others]
        likeness = self._neighbours.likeness(text, ours.at, (rival.at for rival in rivals))
        ranked = sorted(zip(likeness, rivals, strict=True), key=lambda pair: -pair[0])
        if not ranked:
            return None
        best, theirs = ranked[0]
        lead = best - next((alike for alike, f in ranked if f.value != theirs.value), 0)
        near = values_in(self._text[max(0, theirs.at - _NEAR) : theirs.at + _NEAR])
        if (
            best < _ALIKE
            or lead < _LEAD
            or _agree(ours, theirs)
            or ours.follows_from({*others, *near})
        ):
            return None
        # The cells of a row stand as near to each other's figures as to their own.
        is_sure = lead >= _SURE_LEAD and not text.startswith("|")
        return Misreport("number", theirs.at, ours.written, theirs.written, is_sure)

    def _direction(self, text: str) -> Misreport | None:
        said = DIRECTION.findall(text)
        if len(said) != 1 or _NEGATION.search(text):
            return None
        axis, sign = _MOVES[said[0].lower()]
        reported = self._reported(text)
        moves = [_MOVES[w.lower()] for at in reported for w in DIRECTION.findall(self._passage(at))]
        if not reported or set(moves) != {(axis, -sign)}:
            return None
        passage = self._passage(reported[0])
        found = DIRECTION.search(passage)
        ours, theirs = list(dict.fromkeys(_topic(text))), list(dict.fromkeys(_topic(passage)))
        # "A is faster than B" and "B is slower than A" agree, as do other years and other figures.
        in_order = [w for w in ours if w in theirs] == [w for w in theirs if w in ours]
        same_figures = set(ANY_NUMBER.findall(text)) <= set(ANY_NUMBER.findall(passage))
        replaced = set(ours) - set(theirs) - _REPORTING and set(theirs) - set(ours) - _REPORTING
        if not found or not in_order or not same_figures or replaced or _NEGATION.search(passage):
            return None
        return Misreport("direction", self._starts[reported[0]] + found.start(), said[0], found[0])

    def _quotation(self, text: str) -> Misreport | None:
        for quotation in _QUOTATION.finditer(text):
            said = [
                w for w in _words(re.sub(r"\[[^\]]{0,80}\]", " ", quotation[1])) if not w.isdigit()
            ]
            is_attributed = _SAID.search(text[: quotation.start()][-60:]) or _SAID_AFTER.match(
                text, quotation.end()
            )
            is_signed = not _words(text[: quotation.start()]) and _SIGNED.match(
                text, quotation.end()
            )
            if len(said) < _FEWEST_QUOTED or not (is_attributed or is_signed):
                continue
            # Timestamps, slips of a transcriber and left-out words leave most pairs of words whole.
            pairs = list(pairwise(said))
            if pairs and sum(pair in self._pairs for pair in pairs) < len(pairs) * 0.4:
                near = self._nearest(set(_topic(quotation[1])), 1)
                return Misreport(
                    "quotation",
                    self._starts[near[0][1]] if near else self._starts[0],
                    quotation[1],
                    "",
                )
        return None

    def _reported(self, text: str) -> list[int]:
        """The passages that say what the sentence says, the closest first."""
        topic = set(_topic(text)) - _REPORTING
        close = self._nearest(
            topic, max(min(_FEWEST_WORDS, max(2, len(topic))), ceil(len(topic) * _SHARED))
        )
        fitting = [
            (-n, len(self._topics[at]), at) for n, at in close if n * 3 >= len(self._topics[at])
        ]
        return [at for *_, at in sorted(fitting)]

    def _nearest(self, topic: set[str], needed: int) -> list[tuple[int, int]]:
        """Passages with so many of these words. Each must hold one of the rarest."""
        counts = sorted((self._lower.count(word), word) for word in topic)
        rarest = [word for count, word in counts[: max(0, len(topic) - needed + 1)] if count]
        hits = (hit for word in rarest for hit in re.finditer(re.escape(word), self._lower))
        passages = {
            bisect_right(self._starts, hit.start()) - 1 for hit in islice(hits, _MOST_PASSAGES)
        }
        for at in passages - self._topics.keys() - {-1}:
            self._topics[at] = set(_topic(self._passage(at)[:2000]))
        shared = ((len(topic & self._topics[at]), at) for at in passages - {-1})
        return sorted((pair for pair in shared if pair[0] >= needed), key=lambda p: (-p[0], p[1]))

    def _passage(self, at: int) -> str:
        return self._text[self._starts[at] : self._starts[at + 1]]

    @cached_property
    def _starts(self) -> list[int]:
        ends = (end.end() for end in _END.finditer(self._text, self._start))
        return [self._start, *ends, len(self._text)]

    @cached_property
    def _lower(self) -> str:
        # The one letter whose lower case is longer would shift every offset.
        return self._text.replace("İ", "i").lower()

    @cached_property
    def _values(self) -> list[float]:
        return values_in(self._text)

    @cached_property
    def _measures(self) -> list[Figure]:
        return [f for f in figures_in(self._text) if f.unit in _MEASURES and f.at >= self._start]

    @cached_property
    def _neighbours(self) -> Neighbours:
        return Neighbours(self._text)

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(word for word in _WORD.findall(self._lower) if not word.isdigit()))


# A page adds these when it says whose finding it is.
_REPORTING = frozenset(
    _topic(
        "according report reports reported study paper survey found finds shows says "
        "source authors 报告 显示 研究 根据"
    )
)
