"""Marks the words in which texts differ."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from claimdesk_console.web.pieces.html import Html, join, tag

_CHINESE = "\u2e80-\u9fff"
_WORD = re.compile(rf"[{_CHINESE}]|[^\W{_CHINESE}]+(?:['’.][^\W{_CHINESE}]+)*%?|\s+|.", re.DOTALL)
# Marking these would only draw the eye away from the words that matter.
_FILLERS = frozenset("a an and are as at be by for in is it of on that the to was we with".split())
_MOST_WORDS = 1500
_CONTEXT = 24
"""Words and the spaces between them."""
_LEFT_OUT = tag("abbr", " ⋯ ", title="Unchanged text")


def against(text: str, others: Iterable[str]) -> Html:
    """`text`, with the words marked that some other text lacks."""
    held = [set(_WORD.findall(other.casefold())) for other in others]
    words = _WORD.findall(text)

    def differs(word: str) -> bool:
        is_word = word[0].isalnum() and word not in _FILLERS
        return is_word and not all(word in other for other in held)

    return _marked(words, [differs(word.casefold()) for word in words])


def around(text: str, subject: str) -> Html:
    parts = re.split(f"({re.escape(subject)})", text)
    return _marked(parts, [at % 2 == 1 for at in range(len(parts))])


def changed(before: str, after: str, *, brief: bool = False) -> tuple[Html, Html]:
    """Both sides of a rewording, with what was taken out and what was put in.

    `brief` leaves out the middle of a long stretch that stays as it was.
    """
    old, new = _WORD.findall(before), _WORD.findall(after)
    if max(len(old), len(new)) > _MOST_WORDS:
        return join(before), join(after)
    gone, added = [True] * len(old), [True] * len(new)
    for a, b, size in reversed(
        SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    ):
        kept = old[a : a + size]
        if brief and size > 3 * _CONTEXT:
            is_last = a + size == len(old) and b + size == len(new)
            kept = [
                *kept[: _CONTEXT if a or b else 0],
                _LEFT_OUT,
                *([] if is_last else kept[-_CONTEXT:]),
            ]
        old[a : a + size] = new[b : b + size] = kept
        gone[a : a + size] = added[b : b + size] = [False] * len(kept)
    return _marked(old, gone), _marked(new, added)


def _marked(words: Sequence[str], marks: list[bool]) -> Html:
    for at in range(1, len(words) - 1):
        marks[at] |= words[at] in " -/" and marks[at - 1] and marks[at + 1]
    runs = groupby(zip(words, marks, strict=True), key=lambda pair: pair[1])
    texts = ((is_marked, join(word for word, _ in run)) for is_marked, run in runs)
    return join(tag("mark", text) if is_marked else text for is_marked, text in texts)
