"""Which of a source's figures a paraphrase reports, told by the words around each."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from math import exp, log, sqrt

from claimdesk.model.terms import STOP_WORDS

_TOKEN = re.compile(
    r"\d+:\d\d(?::\d\d)?"  # a transcript's time
    r"|(?P<word>\d+(?:[.,]\d+)*|[\u4e00-\u9fff]|[^\W\d_\u4e00-\u9fff]+)"
    r"|(?P<entry>\n[ \t]{0,8}(?:[-*|]|#{1,6}) )|(?P<stop>[.!?;]\s|[。！？；])"
)
_SKIPPED = STOP_WORDS | {"uh", "um", "s", "percent"}
_GAPS = {"entry": 8, "stop": 2}
"""The end of a sentence or of a list's entry parts its neighbours as so many words would."""
_REACH, _HALVED_AT = 20, 4
_FEWEST_WORDS = 1500
"""In a shorter text, every word would look common."""
_RAREST, _HAN_SHARE, _FOREIGN = 4.0, 0.6, 1.5


class _Words:
    def __init__(self, text: str) -> None:
        self._starts: list[int] = []
        self.words: list[str] = []
        for found in _TOKEN.finditer(text):
            if (word := (found["word"] or "").lower()) and word not in _SKIPPED:
                self._starts.append(found.start())
                self.words.append(word if word[0].isdigit() else word.removesuffix("s")[:5])
            elif gap := _GAPS.get(found.lastgroup or ""):
                self._starts += [found.start()] * gap
                self.words += [""] * gap

    def around(self, offset: int) -> dict[str, float]:
        """Each word near the one at this offset, with its nearness from 0 to 1."""
        at = bisect_left(self._starts, offset)
        places = range(max(0, at - _REACH), min(len(self.words), at + _REACH + 1))
        return {
            self.words[place]: _HALVED_AT / (_HALVED_AT + abs(place - at) - 1)
            for place in sorted(places, key=lambda place: -abs(place - at))
            if place != at and self.words[place]
        }


class Neighbours:
    def __init__(self, source: str) -> None:
        self._source = _Words(source)
        self._counts = Counter(self._source.words)
        self._around: dict[int, dict[str, float]] = {}

    def likeness(self, sentence: str, offset: int, figures: Iterable[int]) -> list[float]:
        """How unlikely it is that chance gave each figure the neighbours of the sentence's."""
        near = _Words(sentence).around(offset)
        ours = {w: self._rarity(w) * sqrt(n) for w, n in near.items() if w in self._counts}
        # Words that the source has nowhere say that the figure is of something else.
        foreign = _FOREIGN * sum(n * n for w, n in near.items() if w not in self._counts)
        found = []
        for figure in figures:
            if figure not in self._around:
                self._around[figure] = self._source.around(figure)
            theirs = self._around[figure]
            found.append(sum(ours[w] * sqrt(theirs[w]) for w in ours if w in theirs) - foreign)
        return found

    def _rarity(self, word: str) -> float:
        expected = self._counts[word] * _REACH / max(len(self._source.words), _FEWEST_WORDS)
        return min(_RAREST, -log(1 - exp(-expected))) * (_HAN_SHARE if word >= "\u4e00" else 1)
