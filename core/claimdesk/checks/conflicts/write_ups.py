"""Lines that lean on the rest of their file, and so clash only when the clash is plain."""

import re
from collections import defaultdict
from typing import NamedTuple

from claimdesk.checks.conflicts.verdict import CLASHES, Basis, Verdict
from claimdesk.model import PROSE, Channel, Claim, Reading

_LIST_OF_NOTES = re.compile(r"(?i)//|(?:^|/)(?:\.claimdesk/|(?:memory|user)\.md$)")
_INDEX_ENTRY = re.compile(r"\W{0,4}\[[^\]]{1,200}\]\((?:[^)]*/)?([^)/]+\.md)\)")
_LABEL = re.compile(r"\W{0,4}([^.:：。]{1,30})[:：]")
_ENOUGH = 3
_MOST_UNEXPLAINED = 3


class _File(NamedTuple):
    leaning: frozenset[str]
    """The ids of claims that are no notes in their own right."""
    fields: frozenset[str]
    """Labels that one section after another fills in."""


class WriteUps:
    """A memory file on one topic opens with what it has to say. The rest explains that."""

    def __init__(self, reading: Reading) -> None:
        self._sources = reading.sources
        self._files: dict[str, _File] = {}

    def allow(self, a: Claim, b: Claim, verdict: Verdict) -> bool:
        if self._fill_one_field(a, b) or _sums_up(a, b) or _sums_up(b, a):
            return False
        is_leaning = self.leans(a) or self.leans(b)
        return not is_leaning or _is_plain(verdict, is_one_file=a.path == b.path)

    def leans(self, claim: Claim) -> bool:
        return claim.id in self._file(claim).leaning

    def _fill_one_field(self, a: Claim, b: Claim) -> bool:
        """Each for its own section or topic."""
        label = _label(a)
        if not label or label != _label(b) or (a.path, a.headings) == (b.path, b.headings):
            return False
        is_recurring = all(label in self._file(claim).fields for claim in (a, b))
        return is_recurring or (a.path != b.path and self.leans(a) and self.leans(b))

    def _file(self, claim: Claim) -> _File:
        if claim.path not in self._files:
            source = self._sources.get(claim.path)
            is_read = source and claim.channel is not Channel.WIKI and "//" not in claim.path
            claims = [c for c in source.claims if c.form in PROSE] if source and is_read else []
            self._files[claim.path] = _File(_leaning(claims), _fields(claims))
        return self._files[claim.path]


def _leaning(claims: list[Claim]) -> frozenset[str]:
    if not claims or claims[0].channel is not Channel.MEMORY:
        return frozenset()
    if _LIST_OF_NOTES.search(claims[0].path):
        entries = {claim.block for claim in claims if _INDEX_ENTRY.match(claim.text)}
        return frozenset(claim.id for claim in claims if claim.block in entries)
    following = len(claims) - len({claim.block for claim in claims})
    is_written_up = following >= _ENOUGH or any(_label(claim) == "why" for claim in claims)
    return frozenset(claim.id for claim in claims[1:] if is_written_up)


def _fields(claims: list[Claim]) -> frozenset[str]:
    sections = defaultdict(set)
    for claim in claims:
        sections[_label(claim)].add(claim.headings)
    return frozenset(label for label, under in sections.items() if label and len(under) >= _ENOUGH)


def _label(claim: Claim) -> str:
    found = _LABEL.match(claim.text)
    return found[1].strip("*_ ").casefold() if found else ""


def _sums_up(entry: Claim, other: Claim) -> bool:
    found = _INDEX_ENTRY.match(entry.text)
    return bool(found and other.path.endswith(f"/{found[1]}"))


def _is_plain(verdict: Verdict, *, is_one_file: bool) -> bool:
    if verdict.basis == Basis.POLICY:
        return True
    if verdict.relation not in CLASHES or verdict.basis <= Basis.HINT or verdict.confidence < 0.8:
        return False
    most = 0.9 if is_one_file else min(verdict.shared, _MOST_UNEXPLAINED)
    return (verdict.shared > 1 or verdict.basis == Basis.FRAME) and verdict.unexplained <= most
