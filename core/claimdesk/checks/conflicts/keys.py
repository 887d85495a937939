"""The keys of a claim. Two claims are compared only if they share one."""

from functools import lru_cache
from typing import NamedTuple

from claimdesk.checks.conflicts.chains import role_asked
from claimdesk.checks.conflicts.lexicon import Lexicon
from claimdesk.checks.conflicts.marks import Mark
from claimdesk.checks.conflicts.policies import ruled_out, sweeps
from claimdesk.checks.conflicts.statement import SUBJECT, Statement

ROLE = "\0role"
"""Held by a claim about "A's manager", which may clash through a chain."""


class Keys(NamedTuple):
    loose: set[str]
    """Words and their families. The rarer one is, the more it says that two claims share it."""
    exact: set[str]
    """The claim without its value. Claims that share one are always compared."""
    sought: set[str]
    """What a rule forbids. It is compared with each claim that has one of these as a loose key."""


@lru_cache(maxsize=1 << 15)
def _of_term(term: str, lexicon: Lexicon) -> tuple[list[str], str | None]:
    """Its loose keys, and the family in which it rules the others out."""
    families = [f for f in lexicon.families.get(term, ()) if f.section != "settings"]
    exclusive = (f.heads[0] for f in families if f.section in ("rivals", "opposites"))
    own = [term.rpartition("/")[2] or term, *(family.heads[0] for family in families)]
    return own, next(exclusive, None)


def keys_of(statement: Statement) -> Keys:
    lexicon = statement.lexicon
    loose, frame, subject = set[str](), set(), set()
    is_long, name = len(statement.terms) > 2, Mark.NAME
    for term, word in statement.terms.items():
        if word.weight < 0.5 and is_long:
            continue
        own, exclusive = _of_term(term, lexicon)
        loose.update(own)
        is_subject = word.part is SUBJECT
        if is_subject or term in lexicon.one_valued:
            subject.add(term)
        if word.kind is not name or is_subject or exclusive:
            frame.add(exclusive or term)
    labels = [quantity.shown for quantity in statement.quantities if quantity.part is SUBJECT]
    loose.update(labels)
    exact = {" ".join([*sorted(terms), *labels]) for terms in (frame, subject) if len(terms) > 1}
    if role_asked(statement):
        loose.add(ROLE)
    return Keys(loose, exact.union(statement.frames, sweeps(statement)), set(ruled_out(statement)))
