"""Each entry under a Deviations heading of an agent's notes is a question for a person."""

import re
from collections.abc import Iterator
from functools import cached_property
from textwrap import shorten
from typing import NamedTuple

from claimdesk.checks.scan import Scan
from claimdesk.model import PROSE, Action, Channel, Claim, Item, Kind, Passage, Relation, Source
from claimdesk.model.terms import terms
from claimdesk.repo.text import split_lines
from claimdesk.sources.notes import is_deviations, is_notes

SUBJECT = "deviation"
_NOTHING = re.compile(
    r"(?:[^:]{0,40}:)?\W*(?:(?:none|n/a|nil|nothing|tbd)(?! of\b)|无|暂无"
    r"|no\b[\w -]{0,40}deviations?|no (?:\w+ )?changes)\b"
    r"|\W*(?:record|log|list|document|note) (?:any|all|each|every|deviations)\b"
    r"|[\[<{].*[\]>}]$|\W*$",
    re.IGNORECASE,
)
_BULLET = re.compile(r" ?(?:[-*+]|\d{1,3}[.)])[ \t]")
_FIELD = re.compile(r"\W*(?:reason|why|impact|actual|instead|rationale|what we did)\W{0,3}:", re.I)
_POINTS_AT_ITS_FILE = re.compile(r"\b(?:AGENTS|CLAUDE)\.md|\brules?\b|\binstead of\b")
_DIRECTS = re.compile(
    r"^\W*(?:use|keep|run|write|prefer|avoid)\b|\b(?:always|never|must|do not|don't)\b", re.I
)
_ASKED_FOR = re.compile(r"(?<!not )(?<!never )(?<!n't )\b(?:use|prefer) \W?([\w.+-]*\w)", re.I)
_PASSED_OVER = re.compile(r"\b(?:instead of|rather than|in place of) \W?([\w.+-]*\w)", re.I)
_FILLER = "always never use must should not only all any every"
_CANDIDATES = 5
_OPENING_SENTENCES = 3


class Deviation(NamedTuple):
    item: Item
    rule: Claim | None
    """The rule that it departs from, if its words show one."""


def find(scan: Scan) -> Iterator[Deviation]:
    rules = _Rules(scan)
    for source in (source for path, source in scan.reading.sources.items() if is_notes(path)):
        lines = split_lines(scan.tree.decoded(source.path).content)
        # Merging two branches' notes often leaves an entry there twice.
        once: dict[str, list[Claim]] = {}
        for entry in _entries(source, lines):
            once.setdefault(" ".join(claim.text for claim in entry), entry)
        for entry in once.values():
            if not _says_nothing(entry):
                yield _deviation(entry, lines, rules.behind(entry))


def _says_nothing(entry: list[Claim]) -> bool:
    text = entry[0].text
    return bool(_NOTHING.match(text)) or (text.endswith(":") and len(entry) == 1)


def _entries(source: Source, lines: list[str]) -> list[list[Claim]]:
    """A subsection, or else a bullet with all below it, a table row or a paragraph."""
    entries: list[list[Claim]] = []
    in_subsection = False
    for claim in source.claims:
        line, last = lines[claim.line - 1], entries[-1][-1] if entries else None
        is_heading = line.startswith("#") and claim.block == claim.line
        if is_heading and claim.headings and is_deviations(claim.headings[-1]):
            in_subsection = not re.fullmatch(r"[\d\W]+", claim.text)  # a date only groups them
            entries.append([claim] if in_subsection else [claim._replace(text="")])
        elif claim.generated or not any(map(is_deviations, claim.headings)):
            in_subsection = False
        elif last and last.text and (in_subsection or _continues(claim, line, last)):
            entries[-1].append(claim)
        else:
            entries.append([claim])
    return entries


def _continues(claim: Claim, line: str, last: Claim) -> bool:
    if claim.line == last.end_line or _FIELD.match(claim.text):
        return True
    opens = _BULLET.match(line) or line.startswith("|")
    return not opens and (claim.block == last.block or line[0] in " \t" or bool(claim.language))


def _deviation(entry: list[Claim], lines: list[str], rule: Claim | None) -> Deviation:
    first = entry[0]
    whole = "".join(lines[first.line - 1 : entry[-1].end_line]).rstrip()
    passages = [Passage(title="The whole entry", text=whole, path=first.path, line=first.line)]
    if rule:
        passages.append(Passage(title="The rule", text=rule.text, path=rule.path, line=rule.line))
    bears = f", which seems to bear on the rule at {rule.place}" if rule else ""
    item = Item(
        kind=Kind.QUESTION,
        summary=f"Deviation: {shorten(first.text[:600].replace('**', ''), 110, placeholder='…')}",
        reason=f"An agent noted this departure from its plan or instructions{bears}. "
        "Dismiss it if that was a one-off, or promote what it learnt to a rule.",
        claims=(first,),
        subject=SUBJECT,
        passages=tuple(passages[len(entry) == 1 :]),
        actions=(Action.PROMOTE, Action.DISMISS, Action.SNOOZE),
        group=f"Deviations in {first.path}",
        weight=0.4 if rule else 0.1,
    )
    return Deviation(item, rule)


class _Rules:
    def __init__(self, scan: Scan) -> None:
        self._scan = scan

    @cached_property
    def _terms(self) -> list[tuple[Claim, set[str]]]:
        claims = self._scan.reading.claims
        rules = (c for c in claims if c.channel is Channel.CONTEXT and c.form in PROSE)
        directing = (rule for rule in rules if not rule.private and _DIRECTS.search(rule.text))
        filler = set(terms(_FILLER))
        return [(rule, set(terms(rule.text)) - filler) for rule in directing]

    def behind(self, entry: list[Claim]) -> Claim | None:
        """Sentence by sentence, since a long entry shares some words with every rule."""
        return next(filter(None, map(self._named_by, entry[:_OPENING_SENTENCES])), None)

    def _named_by(self, claim: Claim) -> Claim | None:
        """The rule whose tool it passes over, that it quotes, or that it contradicts."""
        from claimdesk.checks.conflicts.among import pair_of

        said, passed_over = set(terms(claim.text)), _named(_PASSED_OVER, claim)
        scored = ((len(own & said), len(own), rule) for rule, own in self._terms if own & said)
        best = sorted(scored, key=lambda row: -(row[0] ** 2) / row[1])[:_CANDIDATES]
        for shared, size, rule in best:
            if passed_over & _named(_ASKED_FOR, rule):
                return rule
            if shared < max(2, size / 2):
                continue
            if shared >= 0.6 * size and _POINTS_AT_ITS_FILE.search(claim.text):
                return rule
            pair = pair_of(rule, claim._replace(form=rule.form, headings=()), self._scan.config)
            if pair and pair.verdict.relation is Relation.CONTRADICTION:
                return rule
        return None


def _named(pattern: re.Pattern[str], claim: Claim) -> set[str]:
    return {word.lower() for word in pattern.findall(claim.text) if terms(word)}
