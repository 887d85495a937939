"""Lines that differ because each tells of its own label, section, file or time."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from claimdesk.checks.conflicts.genres import is_journal
from claimdesk.checks.conflicts.verdict import Verdict
from claimdesk.model import Channel, Claim, Form, Relation
from claimdesk.model.terms import terms

_FIELD = re.compile(r"\*\*[^*]{1,40}(?:[:：]\*\*|\*\*[:：])")
_LABEL = re.compile(r"\*\*[^*]{1,60}\*\*|[^.:：。]{1,60}(?:: |：)")
_NO_LETTER = re.compile(r"[\W\d_]+")
_ENDED = re.compile(r"[.!。！][\"'”’*_)\]]*(?: ?[(\[（].*)?$")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?:[-_.]?(?:[01]\d|[qh][1-4]))?(?!\d)", re.IGNORECASE)
_ITSELF = re.compile(r"\bthis (?:wiki )?(?:page|section|note|document)\b|本[页文节]", re.IGNORECASE)
_OWN_FILE = re.compile(r"\W{0,4}(?:I am|You are) an? |.*\b[Tt]his file\b")
_OWN_DATE = re.compile(r"\*\*\w+(?::\*\*|\*\*:) 20\d\d-\d\d-\d\d")
_POINTS = re.compile(r"\b(?:here|that file|above|below)\b")
PAGE_TOP = 8
_TWO_PEOPLE = {"IDENTITY.md", "USER.md"}
_FEWEST_FILLINGS = 3
_TELLS_ALL = 12
"""A row that shares so many words with another needs no heading to say what it is about."""


def are_each_their_own(a: Claim, b: Claim, verdict: Verdict) -> bool:
    if a.channel is b.channel is Channel.WIKI:
        return _are_own_pages(a, b, verdict)
    if a.path == b.path:
        return _are_two_entries(a, b)
    if {PurePosixPath(claim.path).name for claim in (a, b)} == _TWO_PEOPLE:
        return "" != _label(a) == _label(b)
    if all(claim.line <= PAGE_TOP and _OWN_DATE.fullmatch(claim.text) for claim in (a, b)):
        return True
    if verdict.relation is Relation.DUPLICATE and _POINTS.search(a.text):
        return True
    return a.channel is b.channel and all(_OWN_FILE.match(claim.text) for claim in (a, b))


def _are_two_entries(a: Claim, b: Claim) -> bool:
    """As "Highs: A, B" and "Lows: A, B" are, or "Title: 16" and "Title (first): 32"."""
    first, second = sorted((_label(a), _label(b)), key=len)
    if not first or first == second or a.headings != b.headings:
        return False
    value, other = (claim.text.partition(": ")[2] for claim in (a, b))
    is_qualified = a.channel is Channel.CONTEXT and second.startswith(first)
    return is_qualified or ("," in value and value == other)


def _are_own_pages(a: Claim, b: Claim, verdict: Verdict) -> bool:
    if _ITSELF.search(a.text) and _ITSELF.search(b.text):
        return (a.path, a.headings) != (b.path, b.headings)
    are_entries = (_is_entry(a) and _is_entry(b)) or "" != _label(a) == _label(b)
    if a.path == b.path:
        return are_entries and a.headings != b.headings
    fields = _FIELD.findall(a.text)
    is_one_form = len(fields) > 1 and fields == _FIELD.findall(b.text)
    if is_one_form or _YEAR.sub("", a.path) == _YEAR.sub("", b.path):
        return True
    tells_all = a.form is b.form is Form.ROW and verdict.shared >= _TELLS_ALL
    return are_entries and not tells_all and not _name_a_page(a, b)


def boilerplate(claims: Iterable[Claim]) -> set[str]:
    """The ids of those whose wording a wiki or a journal fills in again with other figures."""
    filled: dict[str, list[Claim]] = defaultdict(list)
    for claim in claims:
        if claim.channel is Channel.WIKI or is_journal(claim):
            filled[_NO_LETTER.sub("", claim.text)].append(claim)
    forms = (alike for alike in filled.values() if len({c.text for c in alike}) >= _FEWEST_FILLINGS)
    return {claim.id for alike in forms for claim in alike}


def _label(claim: Claim) -> str:
    found = _LABEL.match(claim.text)
    return _NO_LETTER.sub("", found[0]).casefold() if found else ""


def _is_entry(claim: Claim) -> bool:
    """A row, a label with its value, or a loose line: its subject is where it stands."""
    if claim.form is Form.ROW:
        return True
    is_loose = claim.form is Form.SENTENCE or _LABEL.match(claim.text)
    return bool(is_loose) and not _ENDED.search(claim.text)


def _name_a_page(a: Claim, b: Claim) -> bool:
    """Both say what one of the two pages is called, so both are about that."""
    said = set(terms(a.text)) & set(terms(b.text))
    names = (n for c in (a, b) for n in (PurePosixPath(c.path).stem, *c.headings[:1]))
    titles = (set(terms(name)) for name in names)
    return any(title and title <= said for title in titles)
