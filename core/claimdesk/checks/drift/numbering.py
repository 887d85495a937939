"""Version numbers as prose states them, and whether a manifest's spec bears one out."""

import re
from typing import NamedTuple

from claimdesk.checks.drift import cues
from claimdesk.checks.drift.finding import Swap
from claimdesk.checks.drift.statement import Stance, Statement

Version = tuple[int, ...]

# Follows a name: "Python 3.9+", "Node.js (v18)", "**Go version:** 1.22", "| React | 18 |".
STATED = (
    r"(?P<gap>[`*]{0,3}(?: ?(?:[Vv]ersion|版本|SDK|LTS))?[`*:： (（|]{0,8}(?:[Vv]ersion |is |of )?"
    r"(?P<sign>>=|≥|==|[\^~@]|@\^)? ?`?v?)(?P<number>\d{1,4}(?:\.\d{1,4}){0,2})(?P<wild>\.x)?"
    r"(?![\d%A-Za-z_/]|\.\d|,\d| ?[-–~] ?\d|-[a-z]|\. [A-Z*`]| [kKMGT]i?B\b| ms\b)"
    r"(?P<more>\+|[`*]* (?:or|and) (?:higher|later|newer|above|greater|up)| ?[或及]?(?:以上|更高))?"
)
_HISTORICAL = cues.phrases(
    r"""since, until, before, after, added in, introduced in, new in, as of, prior to, below, under,
    (?:available|supported) in,
    for(?= *$), (?<!are )(?<!is )(?<!re )(?<!built )(?<!runs )(?<!based )on(?= *$),
    from(?= *$), (?:upgrad|migrat|bump|downgrad)\w*, compatib\w+, drop\w*,
    fails?, broken, breaks, against, verified, (?:consumer|user|caller)['’]s"""
)
_OF_A_FEATURE = re.compile(
    r"[`*)]* *(?:\w+ )?(?:features?|structure|layout|syntax|style|idioms?|introduc|added|"
    r"enums|records|generics|attributes|properties|statements?|operators?|expressions|iterators|"
    r"unions|union types|pattern matching|sealed|virtual threads|text blocks|"
    r"allows|lets|docs|adds|change[sd]|remove[sd]|deprecate|type hint|"
    r"compat|support\b|semantics|only\b|has\b|does|bug|issue|migration|→|->|to \d|(?:or|"
    r"and|/|,) *v?\d"
    r"|(?<=\+): (?:do|don|use|prefer|no|never)"
    r"|times|files|tests|seconds|minutes|ms\b|workers|errors|lines|space|stars|steps)"
)
# A version in a story of trouble is some other program's, or a former one.
_TROUBLE = cues.phrases(
    r"incompatib\w+, known \w+, workarounds?, regression, transitive, peer dep\w*", "兼容"
)
# As in "the `-P` flag (Python 3.11+)".
_NEEDED_FOR = re.compile(
    r"(?:\b(?:flag|option|syntax|feature|keyword|operator|statement)s?|\buse[ §or]+§) +\($"
)
# A new number would turn a reason, or a story, into nonsense.
_REASONED = cues.phrases("while, because, until, still, remains?, stays?, stuck, pinned")
_AT_LEAST = re.compile(r"(?:minimum|at least|min\.?|msrv|最低|至少)\W*(?:\w+\W+){0,2}$")


class Stated(NamedTuple):
    statement: Statement
    start: int
    """Of the name."""
    version: Version
    span: tuple[int, int]
    """Of the number."""
    is_minimum: bool
    written: str
    """From the name to the end of the number."""

    def corrected(self, truth: Version) -> tuple[Swap, ...]:
        """As precise as it was. A patch level of nought is only padding."""
        if len(truth) < len(self.version) - 1 or _REASONED.search(self.statement.prose):
            return ()
        return ((*self.span, dotted(truth[: len(self.version)])),)


def stated(statement: Statement, start: int, found: re.Match[str]) -> Stated | None:
    """None unless the sentence gives it as the version that the project uses."""
    end = found.end()
    before = statement.lower[max(0, start - 40) : start]
    if (
        _HISTORICAL.search(before)
        or _NEEDED_FOR.search(statement.prose, 0, start)
        or _TROUBLE.search(" ".join([*statement.claim.headings[-1:], statement.text]).lower())
        or _OF_A_FEATURE.match(statement.lower, end)
        or statement.stance(start, end, may_be_made=False) is not Stance.ASSERTED
    ):
        return None
    is_minimum = bool(found["more"] or found["sign"] in (">=", "≥") or _AT_LEAST.search(before))
    stop = (
        found.end("more") if found["more"] == "+" else max(found.end("number"), found.end("wild"))
    )
    written = statement.text[start:stop]
    if re.search(r"[`*|(（]", written):
        written = statement.text[found.start("number") : stop]
    return Stated(
        statement, start, parse(found["number"]), found.span("number"), is_minimum, written
    )


def parse(text: str) -> Version:
    """The first version in a text; empty if there is none."""
    found = re.search(r"\d{1,9}(?:\.\d{1,9}){0,2}", text)
    return tuple(map(int, found[0].split("."))) if found else ()


def dotted(version: Version) -> str:
    return ".".join(map(str, version))


def agree(first: Version, second: Version) -> bool:
    """As far as both go."""
    return all(a == b for a, b in zip(first, second, strict=False))


def is_below(version: Version, floor: Version) -> bool:
    return version < floor and not agree(version, floor)


def allows(spec: str, version: Version) -> bool:
    """Whether a spec of npm, pip, Cargo, Bundler or Composer lets this version be installed."""
    return any(_allows(one.strip(), version) for one in re.split(r"\|\|?", spec))


def _allows(spec: str, version: Version) -> bool:
    ceiling = re.search(r"<(=?) *(\d[\d.]*)", spec)
    if ceiling and not ceiling[1] and (*version, 0, 0)[:3] >= (*parse(ceiling[2]), 0, 0)[:3]:
        return False
    floor = parse(re.sub(r"(?:<=?|!=) *[\d.*]+", "", spec))
    if not floor or agree(version, floor):
        return True
    if version < floor:
        return False
    if ">" in spec.replace("~>", ""):
        return True
    if spec.startswith(("~>", "~=")):
        return agree(version, floor[:-1])
    if spec.startswith("^"):
        return agree(version, floor[: 1 if floor[0] else 2])
    return spec.startswith("~") and agree(version, floor[:2])
