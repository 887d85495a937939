"""A claim, normalised: its subject, the rest, what it denies, its quantities and conditions."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from claimdesk.checks.conflicts.clauses import (
    AFFIRMED,
    MAIN,
    PREDICATES,
    Clause,
    clauses_of,
)
from claimdesk.checks.conflicts.frames import Frame, frames_of
from claimdesk.checks.conflicts.lexicon import Lexicon
from claimdesk.checks.conflicts.marks import CONTENT, Mark, Token
from claimdesk.checks.conflicts.quantities import Quantity, with_values
from claimdesk.checks.conflicts.senses import PREPOSITIONS, settled, subject_end
from claimdesk.checks.conflicts.tokens import plain, tokens_of
from claimdesk.model import Claim, Form

SUBJECT, BODY, LATER = "subject", "body", "later"
MAX_LENGTH = 400
"""Characters. A longer claim makes too many points to be compared as one."""

_BOUNDS = frozenset({Mark.MIN, Mark.MAX})
_NEWS = frozenset({Mark.NOW, Mark.DONE, Mark.START, Mark.ASPECT})
_LONGEST_BAN = 3
_BAN_WORDS = 12
"""With the small ones."""
_CHANGES = frozenset({Mark.CHANGE, Mark.END, Mark.ANYMORE})
_GOVERNING = PREPOSITIONS | PREDICATES


class Word(NamedTuple):
    term: str
    shown: str
    kind: Mark
    part: str
    polarity: int
    weight: float
    preposition: str
    """The one that governs it."""
    at: int


@dataclass(slots=True)
class Statement:
    text: str
    lexicon: Lexicon
    words: list[Word] = field(default_factory=list)
    terms: dict[str, Word] = field(default_factory=dict)
    """A term that is both affirmed and denied counts as it first appears."""
    quantities: list[Quantity] = field(default_factory=list)
    marks: dict[Mark, str] = field(default_factory=dict)
    """Each with the words that made it."""
    frames: dict[str, Frame] = field(default_factory=dict)
    weight: float = 0
    is_chinese: bool = False
    is_finding: bool = False
    change: str = ""
    """The words that say that something changed."""

    @property
    def has_subject(self) -> bool:
        """A rule ("Use tabs") and a note on the user ("Likes tea") have none."""
        return any(word.part is SUBJECT and word.weight > 0.2 for word in self.words)

    @property
    def has_trend(self) -> bool:
        return "rise" in self.terms or "fall" in self.terms

    @property
    def is_sentence(self) -> bool:
        """It says something, as a title or the name of a task does not."""
        has_verb = not self.lexicon.verbs.isdisjoint(self.terms) or Mark.SELF in self.marks
        return (
            has_verb
            or self.is_chinese
            or not PREDICATES.isdisjoint(self.marks)
            or bool(self.quantities)
        )

    @property
    def news(self) -> int:
        """How much it reads like an update."""
        return 4 * bool(self.change) + len(_NEWS & self.marks.keys())


Wording = tuple[str, bool, tuple[str, ...]]
"""All that a statement depends on: a text, whether it is a command, and what stands above it."""


def wording_of(claim: Claim) -> Wording:
    return claim.text, claim.form is Form.COMMAND, claim.lead[-1:] + claim.headings[-1:]


def statement_of(claim: Claim, lexicon: Lexicon) -> Statement:
    return worded(wording_of(claim), lexicon)


@lru_cache(maxsize=8192)
def worded(wording: Wording, lexicon: Lexicon) -> Statement:
    """Under "Don't:" or a heading "Never mock", a bare bullet is read with those words."""
    text, is_command, above = wording
    if is_command:
        return read(f"Run `{text.partition(' #')[0].replace('`', '')}`", lexicon)
    statement = read(text, lexicon)
    if Mark.NOT not in statement.marks:
        for lead in above:
            if _is_ban(lead, lexicon):
                return read(f"{plain(lead).rstrip(':')} {text}", lexicon)
    return statement


@lru_cache(maxsize=8192)
def _is_ban(lead: str, lexicon: Lexicon) -> bool:
    text = plain(lead[:MAX_LENGTH])
    marks = [t.mark for t in tokens_of(text, lexicon)] if text.count(" ") < _BAN_WORDS else []
    said = [mark for mark in marks if mark in CONTENT or mark is Mark.NOT]
    is_short = len(said) <= _LONGEST_BAN and not {Mark.AND, Mark.BREAK}.intersection(marks)
    return is_short and Mark.NOT in said[:1]


def read(text: str, lexicon: Lexicon) -> Statement:
    text = plain(text[:MAX_LENGTH])
    statement = Statement(text, lexicon, is_chinese=not text.isascii() and max(text) >= "\u4e00")
    tokens = settled(with_values(tokens_of(text, lexicon)), lexicon)
    statement.marks = {token.mark: token.shown for token in reversed(tokens)}
    is_first = True
    for clause in clauses_of(tokens, lexicon.verbs):
        _add(statement, clause, is_first)
        is_first = is_first and clause.kind is not MAIN
    if all(word.weight < 0.5 for word in statement.words):
        statement.words = [word._replace(weight=1.0) for word in statement.words]
    statement.terms = {word.term: word for word in reversed(statement.words)}
    statement.weight = sum([word.weight for word in statement.terms.values()])
    statement.is_finding = _is_finding(statement)
    statement.change = _change(statement, tokens)
    if not statement.change and Mark.PAST not in statement.marks:
        statement.frames = frames_of(text, lexicon)
    return statement


def _add(statement: Statement, clause: Clause, is_first: bool) -> None:
    lexicon, tokens, words = statement.lexicon, clause.tokens, statement.words
    is_main = clause.kind is MAIN
    subject = subject_end(tokens, lexicon.verbs) if is_main and is_first else 0
    rest = clause.kind if not is_main else BODY if is_first else LATER
    preposition, light, piece, value = "", lexicon.light, Mark.PIECE, Mark.VALUE
    for at, (mark, term, shown, _, _) in enumerate(tokens):
        part = SUBJECT if at < subject else rest
        if mark in CONTENT:
            weight = 0.2 if term in light else 0.5 if mark is piece else 1.0
            word = term, shown, mark, part, clause.polarity[at], weight, preposition, len(words)
            words.append(tuple.__new__(Word, word))  # half the cost of `Word()`
        elif mark is value:
            statement.quantities.append(_quantity(clause, at, part))
        elif mark in _GOVERNING:
            preposition = shown if mark in PREPOSITIONS else ""


def _quantity(clause: Clause, at: int, part: str) -> Quantity:
    tokens, token = clause.tokens, clause.tokens[at]
    after = tokens[at + 1 : at + 2]
    neighbours = (t.term for t in (*after, *reversed(tokens[:at])) if t.mark in CONTENT)
    bounds = (Mark.MAX if t.shown == "under" else t.mark for t in tokens)
    bound = next((mark for mark in bounds if mark in _BOUNDS), None)
    is_ended = clause.polarity[at] != AFFIRMED and not bound
    return Quantity(
        token.term,
        token.value,
        token.shown,
        token.unit,
        next(neighbours, ""),
        bound,
        part,
        is_ended,
    )


def _is_finding(statement: Statement) -> bool:
    terms, marks = statement.terms, statement.marks
    if Mark.MUST in marks:
        return False
    has_share = any(quantity.dimension == "percent" for quantity in statement.quantities)
    has_trend = statement.has_trend
    has_metric = not statement.lexicon.traits["finding"].isdisjoint(terms)
    is_update = Mark.SHIFT in marks and Mark.TO in marks and not has_metric
    return 2 * (Mark.FINDING in marks) + has_share + has_trend + has_metric - is_update >= 2


def _change(statement: Statement, tokens: list[Token]) -> str:
    marks = statement.marks
    if (
        Mark.SHIFT in marks
        and not statement.is_finding
        and (Mark.TO in marks or Mark.ASPECT in marks)
    ):
        return marks[Mark.SHIFT]
    if Mark.PAST in marks and Mark.NOW in marks:
        return marks[Mark.NOW]
    return "" if _CHANGES.isdisjoint(marks) else next(t.shown for t in tokens if t.mark in _CHANGES)
