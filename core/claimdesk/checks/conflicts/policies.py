"""Rules that bind every other claim: "Use pnpm", "Never import `old-client.js`"."""

from itertools import takewhile

from claimdesk.checks.conflicts.clauses import AFFIRMED, ASIDE, CONDITION, DENIED, EXCEPTION
from claimdesk.checks.conflicts.comparison import Comparison
from claimdesk.checks.conflicts.lexicon import Family
from claimdesk.checks.conflicts.marks import Mark
from claimdesk.checks.conflicts.statement import BODY, SUBJECT, Statement, Word

_HEDGES = frozenset(
    {Mark.WHEN, Mark.THEN, Mark.EXCEPT, Mark.PAST, Mark.WISH, Mark.EXAMPLE, Mark.MAY}
)
_REACH = 3
"""How many words before a tool the verb that uses it may stand."""
_DISOWNING = _HEDGES - {Mark.WHEN, Mark.THEN, Mark.MAY} | {Mark.NOT, Mark.END, Mark.PASSING}


def ruled_out(rule: Statement) -> dict[str, Word]:
    """The terms that a rule forbids outright, each with the word of the rule that does so."""
    lexicon = rule.lexicon
    if lexicon.traits["using"].isdisjoint(rule.terms) or rule.quantities:
        return {}
    if rule.has_subject or not _HEDGES.isdisjoint(rule.marks):
        return {}
    words = [word for word in rule.words if word.part is not ASIDE]
    if not any(word.term in lexicon.traits["using"] for word in words):
        return {}
    named = [word for word in words if word.kind is Mark.CODE or _jobs(word, rule)]
    heads = {head for word in named for job in _jobs(word, rule) for head in job.heads}
    # These tools serve one language, so naming it narrows nothing.
    is_tooling = not heads.isdisjoint(lexicon.traits["tooling"])
    languages = lexicon.members[Family("rivals", ("languag", "code"))] if is_tooling else []
    free = {*lexicon.traits["using"], *lexicon.traits["filler"], *heads, *languages}
    if any(word.term not in free and word not in named for word in words):
        return {}
    names = [word for word in named if word.kind is Mark.CODE and not _jobs(word, rule)]
    if any(word.preposition not in ("", "from", "with") or "." not in word.term for word in names):
        return {}
    banned = {_base(word.term): word for word in named if word.polarity == DENIED}
    chosen = {word.term: word for word in named if word.polarity == AFFIRMED}
    for word in chosen.values():
        rivals = (rival for job in _jobs(word, rule) for rival in lexicon.members[job])
        banned |= {rival: word for rival in rivals if rival not in chosen and rival not in banned}
    return banned


def breach(c: Comparison) -> str | None:
    """Why one of the two does what the other forbids, if it does."""
    for rule, other in ((c.older, c.newer), (c.newer, c.older)):
        if reason := _exempted(rule, other):
            return reason
        banned = ruled_out(rule)
        if not banned or not _DISOWNING.isdisjoint(other.marks) or _is_narrower(other):
            continue
        if any(word.polarity == AFFIRMED and word.term in other.terms for word in banned.values()):
            continue
        for word in other.words:
            cause = banned.get(word.term) or ("." in word.term and banned.get(_base(word.term)))
            if cause and word.polarity == AFFIRMED and _is_prescribed(word, other):
                if cause.polarity == DENIED:
                    return f"One forbids “{cause.shown}”, and the other relies on it."
                return f"One prescribes “{cause.shown}”, and the other its rival “{word.shown}”."
    return None


def sweeps(rule: Statement) -> dict[str, Word]:
    """For "Mock all dependencies" and "Never mock a framework": the verb and the whole kind."""
    if Mark.ALL not in rule.marks and Mark.NOT not in rule.marks:
        return {}
    words = list(takewhile(lambda word: word.part in (SUBJECT, BODY), rule.words))
    is_narrowed = any(word.preposition for word in words) or not _HEDGES.isdisjoint(rule.marks)
    if rule.has_subject or is_narrowed or not 1 < len(words) <= 3 or words[0].weight < 1:
        return {}
    verb, thing = words[0], words[-1]
    if thing.polarity == AFFIRMED:
        return {f"{verb.term} all {thing.term}": thing} if Mark.ALL in rule.marks else {}
    families = rule.lexicon.families.get(thing.term, ())
    return {f"{verb.term} all {f.heads[0]}": thing for f in families if f.section == "kinds"}


def _exempted(rule: Statement, ban: Statement) -> str | None:
    wholes = {key: word for key, word in sweeps(rule).items() if word.polarity == AFFIRMED}
    parts = [(wholes[k], w) for k, w in sweeps(ban).items() if k in wholes] if wholes else []
    for whole, part in parts:
        if part.polarity == DENIED:
            return f"One demands it of all “{whole.shown}”; the other forbids it of “{part.shown}”."
    return None


def _jobs(word: Word, statement: Statement) -> list[Family]:
    lexicon = statement.lexicon
    return [
        family
        for family in lexicon.families.get(word.term, ())
        if family.section == "rivals"
        and (family.heads[0] in lexicon.traits["repository"] or word.term in lexicon.taught)
    ]


def _is_narrower(other: Statement) -> bool:
    families = other.lexicon.families
    is_set = any(
        f.section == "settings"
        for t in other.terms
        for f in families.get(t, ())
        if f.heads[0] in ("layer", "environment", "version")
    )
    return is_set or "-g" in other.terms or "--global" in other.terms


def _is_prescribed(word: Word, other: Statement) -> bool:
    if word.part in (ASIDE, CONDITION, EXCEPTION):
        return False
    if not _jobs(word, other):
        return True
    earlier = other.words[: word.at]
    is_command = word.kind is Mark.CODE and not (earlier and earlier[-1].kind is Mark.CODE)
    using = other.lexicon.traits["using"]
    if other.has_subject:
        # "Tests are written with Jest" speaks of the whole job; "The docs site uses yarn" does not.
        whole = other.lexicon.traits["filler"].union(*(job.heads for job in _jobs(word, other)))
        if any(one.part is SUBJECT and one.term not in whole for one in other.words):
            return False
        return word.preposition in ("with", "via") or any(one.term in using for one in earlier)
    return is_command or any(one.term in using for one in earlier[-_REACH:])


def _base(term: str) -> str:
    return term.rpartition("/")[2]
