"""Claims that are the same up to their last words: "X was founded by A", "X was founded by B"."""

from typing import NamedTuple

from claimdesk.checks.conflicts.lexicon import Lexicon
from claimdesk.checks.conflicts.marks import Mark, Token
from claimdesk.checks.conflicts.stems import stem

_LONGEST_CLAIM = 30
_LONGEST_VALUE = 10
_JOINTS = frozenset({Mark.LINK, Mark.PREP, Mark.OF, Mark.TO, Mark.FOR, Mark.FROM})
_CONDITIONS = frozenset({Mark.PREP, Mark.FOR})
_PLAIN_WORD = (Token(Mark.WORD),)
_STRESSED = {"NOT": "not", "NEVER": "never"}
_PRONOUNS = frozenset("this that these those it he she they there here".split())
_OPEN_ENDED = frozenset(
    {Mark.NOT, Mark.ALSO, Mark.MAY, Mark.SOME, Mark.PAST, Mark.PASSING, Mark.WHEN, Mark.WISH}
)


class Frame(NamedTuple):
    value: str
    is_definite: bool
    """Its grammar allows one value: "the capital of X is…", "plays the position of…"."""
    is_named: bool
    """Both what it speaks of and its value are proper names."""


def frames_of(text: str, lexicon: Lexicon) -> dict[str, Frame]:
    """Each way to cut the text after its verb into a frame and a value, by the frame."""
    words = text.removesuffix(".").split()
    if not 0 < len(words) <= _LONGEST_CLAIM or "`" in text or words[0].lower() in _PRONOUNS:
        return {}
    # A capital makes a word part of a name: "Gone With The Wind" has no joint.
    meanings = [lexicon.written.get(_STRESSED.get(word, word), _PLAIN_WORD) for word in words]
    marks = [meaning[0].mark for meaning in meanings]
    verb = _verb(words, marks, lexicon)
    if (
        not verb
        or (not text.isascii() and max(text) >= "\u3000")
        or not _OPEN_ENDED.isdisjoint([token.mark for meaning in meanings for token in meaning])
    ):
        return {}
    frames = {}
    is_the = (words[0] == "The" and words[1].islower()) or any(
        w.endswith("'s") for w in words[:verb]
    )
    has_name = any(word[0].isupper() for word in words[words[0] in ("The", "A", "User") : verb])
    for at in range(max(verb, len(words) - _LONGEST_VALUE - 1), len(words) - 1):
        if marks[at] in _JOINTS and (at > verb or not _goes_on(words[at + 1 :], marks[at + 1 :])):
            if not _CONDITIONS.isdisjoint(marks[at + 1 :]):
                continue  # "is DEBUG in development" gives a value for one case only
            value = " ".join(words[at + 1 :])
            is_name = value.removeprefix("the ")[0].isupper()
            names_attribute = at - 2 > verb and words[at - 2] == "the" and marks[at] is Mark.OF
            is_definite = names_attribute or (at == verb and is_the and (is_name or has_name))
            frame = Frame(value, is_definite, has_name and is_name and words[at] != "with")
            if is_definite or frame.is_named:
                frames[" ".join(words[: at + 1])] = frame
    return frames


def _verb(words: list[str], marks: list[Mark], lexicon: Lexicon) -> int:
    """The last "is" or "was", else the first verb after the subject; 0 if there is none."""
    if Mark.LINK in marks:
        return len(marks) - 1 - marks[::-1].index(Mark.LINK)
    verbs = (
        at
        for at, word in enumerate(words)
        if at and word.islower() and (stem(word) in lexicon.verbs or word.endswith("ed"))
    )
    return next(verbs, 0)


def _goes_on(words: list[str], marks: list[Mark]) -> bool:
    """In "is located in Paris" the value comes later."""
    return (
        words[0].islower()
        and words[0] != "the"
        and (len(words) > 3 or not _JOINTS.isdisjoint(marks))
    )
