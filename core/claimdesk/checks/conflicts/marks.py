"""What a token is: content, a quantity, or one of the small words that shape a claim."""

from enum import StrEnum, auto
from typing import NamedTuple


class Mark(StrEnum):
    SKIP = auto()
    SELF = auto()
    """The user or the team."""
    LINK = auto()
    AUX = auto()
    WAS = auto()
    ASPECT = auto()
    """Chinese 了."""
    PREP = auto()
    OF = auto()
    FOR = auto()
    TO = auto()
    FROM = auto()
    OVER = auto()
    AND = auto()
    PER = auto()
    LIKE = auto()
    """A verb after the user or a negation, else a comparison."""
    COMMA = auto()
    COLON = auto()
    OPEN = auto()
    CLOSE = auto()
    BREAK = auto()
    BECAUSE = auto()
    NOT = auto()
    """Denies its clause."""
    NOT_ONLY = auto()
    """Looks like a negation and is none."""
    WITHOUT = auto()
    """Denies the words after it."""
    INSTEAD = auto()
    THAN = auto()
    OFF = auto()
    """A negation at the end of its clause."""
    FREE = auto()
    """Denies the word before it."""
    END = auto()
    """What its clause names has ended."""
    DONE = auto()
    CHANGE = auto()
    MOVE = auto()
    SHIFT = auto()
    """A quantity rose or fell: a change, unless it is a finding."""
    ANYMORE = auto()
    NOW = auto()
    START = auto()
    NEW = auto()
    PAST = auto()
    PASSING = auto()
    DATED = auto()
    WISH = auto()
    ALSO = auto()
    EXCEPT = auto()
    WHEN = auto()
    """A condition follows."""
    THEN = auto()
    """A condition went before."""
    ONLY = auto()
    ALL = auto()
    MUST = auto()
    MAY = auto()
    SOME = auto()
    OFTEN = auto()
    EXAMPLE = auto()
    MIN = auto()
    MAX = auto()
    FINDING = auto()
    PERCENT = auto()
    CURRENCY = auto()
    ONE = auto()
    SOLO = auto()
    HALF = auto()
    TIMES = auto()
    SURNAME = auto()
    WORD = auto()
    NAME = auto()
    CODE = auto()
    PIECE = auto()
    """A Chinese character that is in no known word."""
    NUMBER = auto()
    UNIT = auto()
    VALUE = auto()
    """A quantity, such as 30 s or Monday."""


class Token(NamedTuple):
    mark: Mark
    term: str = ""
    """A word's concept, or the dimension of a unit or value."""
    shown: str = ""
    value: float = 0
    unit: float = 1
    """The size of the unit that a value was written in."""


CONTENT = frozenset({Mark.WORD, Mark.NAME, Mark.CODE, Mark.PIECE})
SAID = CONTENT | {Mark.VALUE}
