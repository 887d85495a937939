"""Cuts a claim's tokens into clauses, and works out which words each negation reaches."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from claimdesk.checks.conflicts.marks import CONTENT, SAID, Mark, Token

MAIN, CONDITION, ASIDE, EXCEPTION = "main", "condition", "aside", "exception"
AFFIRMED, DENIED, PASSED_OVER = 0, 1, 2

_OPENERS = {
    Mark.BREAK: MAIN,
    Mark.COMMA: MAIN,
    Mark.CLOSE: MAIN,
    Mark.OPEN: ASIDE,
    Mark.BECAUSE: ASIDE,
    Mark.EXAMPLE: ASIDE,
    Mark.WHEN: CONDITION,
    Mark.EXCEPT: EXCEPTION,
}
_NEGATIONS = frozenset({Mark.NOT, Mark.END})
PREDICATES = _NEGATIONS | {Mark.LINK, Mark.AUX, Mark.MUST, Mark.MAY, Mark.CHANGE, Mark.SHIFT}
_AFFIRMING = PREDICATES | {Mark.NOW, Mark.START, Mark.ONLY, Mark.SELF}
_LOCAL = {Mark.WITHOUT: DENIED, Mark.INSTEAD: DENIED, Mark.THAN: PASSED_OVER}
_DENYING = _NEGATIONS | {*_LOCAL, Mark.FREE, Mark.CHANGE, Mark.SHIFT}
_CUTTING = frozenset({*_OPENERS, Mark.THEN, Mark.AND})
_LISTING = frozenset({Mark.COMMA, Mark.OPEN, Mark.CLOSE, Mark.EXAMPLE})


@dataclass(slots=True)
class Clause:
    kind: str
    opener: Mark
    tokens: list[Token] = field(default_factory=list)
    polarity: list[int] = field(default_factory=list)
    """One for each token."""


def clauses_of(tokens: list[Token], verbs: set[str]) -> list[Clause]:
    clauses = [clause for clause in _cut(tokens, verbs) if clause.tokens]
    listing = AFFIRMED
    for clause in clauses:
        marks = {token.mark for token in clause.tokens}
        goes_on = (
            listing
            and clause.opener in _LISTING
            and marks.isdisjoint(_AFFIRMING)
            and Mark.INSTEAD not in marks
            and not any(t.term in verbs and t.mark is Mark.WORD for t in clause.tokens)
        )
        clause.polarity = [listing if goes_on else AFFIRMED] * len(clause.tokens)
        if "prefer" in [token.term for token in clause.tokens]:
            _pass_over(clause)
        if not marks.isdisjoint(_DENYING):
            _deny(clause, verbs)
            _deny_locally(clause, verbs, Mark.CHANGE in marks or Mark.SHIFT in marks)
        if clause.kind is MAIN:
            # "Do not import a, b or c" denies all three; "X is gone, Y" does not deny Y.
            listing = AFFIRMED if Mark.END in marks else clause.polarity[-1]
    return clauses


def _cut(tokens: list[Token], verbs: set[str]) -> Iterator[Clause]:
    clause = Clause(MAIN, Mark.BREAK)
    for at, token in enumerate(tokens):
        mark = token.mark
        if mark not in _CUTTING:
            clause.tokens.append(token)
        elif mark is Mark.THEN:
            clause.kind = CONDITION
            yield clause
            clause = Clause(MAIN, Mark.BREAK)
        elif mark in _OPENERS or _starts_clause(tokens, at, verbs):
            yield clause
            clause = Clause(_OPENERS.get(mark, MAIN), mark)
        else:
            clause.tokens.append(token)
    yield clause


def _starts_clause(tokens: list[Token], at: int, verbs: set[str]) -> bool:
    if not 0 < at < len(tokens) - 1 or tokens[at].shown.lower() == "or":
        return False
    before, after = tokens[at - 1], tokens[at + 1]
    return after.mark in _AFFIRMING or (after.term in verbs and before.term not in verbs)


def _deny(clause: Clause, verbs: set[str]) -> None:
    tokens = clause.tokens
    places = [at for at, token in enumerate(tokens) if token.mark in _NEGATIONS]
    if not places:
        return
    first = places[0]
    # "Doesn't dislike" cancels out; "no tabs nor spaces" and "❌ Don't" do not.
    if len(places) == 2 and places[1] - first <= 2 and _is_lexical(tokens, places[1]):
        return
    start, end = 0, len(tokens)
    said = [at for at in range(first) if tokens[at].mark in CONTENT]
    has_object = any(tokens[at].term in verbs for at in said[:-1])
    is_linked = first and tokens[first - 1].mark in (Mark.LINK, Mark.AUX, Mark.WAS, Mark.COLON)
    if has_object and not is_linked and any(t.mark in CONTENT for t in tokens[first:]):
        start = first
    for at in range(first + 2, end):
        is_successor = tokens[first].mark is Mark.END and tokens[at].mark in (Mark.FOR, Mark.TO)
        if tokens[at].mark is Mark.CHANGE or (is_successor and tokens[at - 1].mark in CONTENT):
            end = min(end, at)
    clause.polarity[start:end] = [DENIED] * (end - start)


def _is_lexical(tokens: list[Token], at: int) -> bool:
    following = tokens[at + 1 : at + 2]
    return any(token.shown == tokens[at].shown and token.mark is Mark.WORD for token in following)


def _deny_locally(clause: Clause, verbs: set[str], is_change: bool) -> None:
    reach, polarity = AFFIRMED, clause.polarity
    for at, token in enumerate(clause.tokens):
        mark = token.mark
        if mark in _LOCAL or (is_change and mark is Mark.FROM):
            reach = _LOCAL.get(mark, DENIED)
        elif mark is Mark.FREE and at and clause.tokens[at - 1].mark in CONTENT:
            polarity[at - 1] = DENIED
        elif mark in PREDICATES or (is_change and mark is Mark.TO) or token.term == "prefer":
            reach = AFFIRMED
        elif reach and mark in SAID:
            # "Never push without asking" asks.
            polarity[at] = AFFIRMED if polarity[at] == DENIED else reach


def _pass_over(clause: Clause) -> None:
    """In "prefers tea to coffee", coffee is passed over."""
    tokens = clause.tokens
    start = [token.term for token in tokens].index("prefer")
    for at in range(start + 2, len(tokens)):
        is_last = len(tokens) - at <= 3 and tokens[at - 1].mark in CONTENT
        if tokens[at].mark is Mark.OVER or (tokens[at].mark is Mark.TO and is_last):
            clause.polarity[at:] = [PASSED_OVER] * (len(tokens) - at)
            return
