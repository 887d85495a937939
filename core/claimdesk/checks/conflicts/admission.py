"""Whether a verdict on two texts holds for the claims, given where each of them stands."""

import re

from claimdesk.checks.conflicts import genres
from claimdesk.checks.conflicts.crowds import fit_a_crowd
from claimdesk.checks.conflicts.documents import FEW_CLAIMS, SMALL_WIKI, TOPIC, holds_in_documents
from claimdesk.checks.conflicts.entries import are_each_their_own
from claimdesk.checks.conflicts.genres import is_note
from claimdesk.checks.conflicts.lexicon import Lexicon
from claimdesk.checks.conflicts.verdict import CLASHES, Basis, Verdict
from claimdesk.model import Channel, Claim, Form, Relation

_TENSION = re.compile(
    r"(?i)\b(?:tensions?|contradictions?|unresolved|departure|open questions?)\b|矛盾|分歧"
)
_CALLOUT = re.compile(r"\[!\w+\]")
_POINTER = re.compile(
    r"(?:See(?: also)?|Related|参见|见)?[:： ]*(?:\[\[[^\]]+\]\](?:[^\w\[]|and)*)+"
)
_NUMBER = re.compile(r"\d+")
_SERIAL = re.compile(r"\b(?:Plan|ADR|RFC|Task|Ticket|Spec)[ -]0\d+\b")
_CERTAIN = 0.97
# Japanese would be misread as Chinese, and these other scripts are not read at all.
_UNREAD = re.compile("[\u0530-\u1dff\u3040-\u30ff\uac00-\ud7af]")
_SETTING = "setting"


def is_marked(claim: Claim) -> bool:
    """A wiki already shows this text as a tension or a question."""
    if claim.channel is not Channel.WIKI:
        return False
    titles = [text[:80] for text in (*claim.lead, claim.text) if _CALLOUT.match(text)]
    above = (*claim.headings, *titles, claim.path.rpartition("/")[2])
    return any(map(_TENSION.search, above))


def admitted(a: Claim, b: Claim, verdict: Verdict, lexicon: Lexicon, crowd: int = 2) -> bool:
    """`crowd` is the number of claims: the more there are, the more look-alikes they hold."""
    # Reading their headings is dear, and most pairs fail whatever those say.
    if not any(_stands(a, b, verdict, lexicon, apart, crowd) for apart in ("", TOPIC)):
        return False
    if _written_together(a, b) or not all(map(_asserts, (a, b))):
        return False
    if are_each_their_own(a, b, verdict):
        return False
    apart = _apart(a, b, lexicon)
    return apart != _SETTING and _stands(a, b, verdict, lexicon, apart, crowd)


def _stands(a: Claim, b: Claim, verdict: Verdict, lexicon: Lexicon, apart: str, crowd: int) -> bool:
    channels = {a.channel, b.channel}
    if crowd >= FEW_CLAIMS and not fit_a_crowd(a, b, verdict, lexicon):
        return False
    if verdict.relation is Relation.DUPLICATE:
        is_repeat = channels == {Channel.MEMORY} and not apart and is_note(a) and is_note(b)
        is_repeat &= a.scope.directory == b.scope.directory  # else each agent has its own
        return is_repeat and verdict.shared >= 1 + bool(a.lead or b.lead)
    if verdict.basis == Basis.POLICY:
        if channels == {Channel.WIKI} and crowd >= SMALL_WIKI:
            return False  # pages describe their own subjects, and forbid each other nothing
        is_elsewhere = a.path == b.path and a.headings != b.headings
        return not (is_elsewhere and any(genres.is_led(one, lexicon) for one in (a, b)))
    if Form.COMMAND in (a.form, b.form) or _are_numbered(a, b):
        return False
    # Only a context file may make an exception to its own rule.
    if verdict.basis == Basis.EXCEPTION and channels != {Channel.CONTEXT, Channel.MEMORY}:
        return False
    return _holds(a, b, verdict, lexicon, apart, crowd)


def _holds(a: Claim, b: Claim, verdict: Verdict, lexicon: Lexicon, apart: str, crowd: int) -> bool:
    """The longer the files, the plainer a clash must be."""
    channels, are_notes = {a.channel, b.channel}, is_note(a) and is_note(b)
    is_hinted_change = verdict.relation is Relation.EVOLUTION and verdict.basis <= Basis.HINT
    if is_hinted_change and Channel.WIKI in channels:
        return False  # on a page, a verb of change alone tells history
    if are_notes and (channels == {Channel.MEMORY} or crowd < FEW_CLAIMS):
        return _holds_for_notes(a, b, verdict, apart)
    if are_notes and channels == {Channel.MEMORY, Channel.CONTEXT}:
        return _holds_against_policy(verdict, apart)
    if verdict.findings and a.path != b.path and Channel.CONTEXT not in channels:
        return _holds_for_findings(verdict, crowd)
    return holds_in_documents(a, b, verdict, apart, crowd) or (
        channels == {Channel.CONTEXT}
        and a.scope.task == b.scope.task
        and _holds_for_rules(a, b, verdict, apart)
        and all(genres.is_order(one, lexicon) for one in (a, b))
    )


def _holds_for_notes(a: Claim, b: Claim, verdict: Verdict, apart: str) -> bool:
    is_bare = not (a.lead or b.lead) and len(a.headings + b.headings) <= 2
    if verdict.findings and a.path != b.path:
        return True
    if apart and a.channel is b.channel:
        spare = verdict.unexplained + bool(a.lead)
        return verdict.basis == Basis.MODEL or (
            verdict.basis >= Basis.NEGATION and verdict.shared > spare
        )
    is_likely = verdict.basis == Basis.HINT and verdict.confidence > 0.75
    if Channel.MEMORY in (a.channel, b.channel):
        return is_bare or is_likely or verdict.basis > Basis.HINT
    if Channel.CONTEXT not in (a.channel, b.channel):
        return verdict.basis >= Basis.NEGATION and verdict.confidence >= 0.7
    return verdict.basis > Basis.HINT or (is_likely and verdict.shared >= 2)


def _holds_against_policy(verdict: Verdict, apart: str) -> bool:
    """A memory against a long context file."""
    if verdict.basis == Basis.NEGATION and verdict.shared <= 1 and verdict.unexplained:
        return False  # a long file says "no" to nearly any one word somewhere
    if verdict.basis == Basis.MODEL or verdict.confidence >= _CERTAIN:
        return verdict.basis > Basis.HINT and verdict.shared >= 1
    if verdict.basis < Basis.MODEL:
        is_close = verdict.shared >= max(3, verdict.unexplained)
        return verdict.confidence >= 0.8 and is_close and verdict.basis == Basis.HINT
    most = min(2, verdict.shared) if apart else 3
    return verdict.confidence >= 0.7 and verdict.unexplained <= most


def _holds_for_rules(a: Claim, b: Claim, verdict: Verdict, apart: str) -> bool:
    """Two orders that stand alone bind wherever they are written."""
    if verdict.confidence < 0.85 or verdict.basis < Basis.NEGATION:
        return False
    # In one file, the narrower of two is the author's own exception.
    most = 2 if a.path != b.path else 0.9
    if verdict.shared >= 2 + bool(apart):
        return verdict.unexplained <= most
    return verdict.unexplained < 0.5 and (not apart or verdict.basis == Basis.NEGATION)


def _holds_for_findings(verdict: Verdict, crowd: int) -> bool:
    enough = 4 + 2 * verdict.unexplained if verdict.unexplained else 3
    is_close = verdict.relation in CLASHES and verdict.shared >= enough
    return crowd < SMALL_WIKI or (is_close and verdict.basis == Basis.VALUE)


def _are_numbered(a: Claim, b: Claim) -> bool:
    """They differ in serial numbers, or in those that their own titles bear: "Homework 1"."""
    if all(_SERIAL.search(one.text) for one in (a, b)):
        return _SERIAL.findall(a.text) != _SERIAL.findall(b.text)
    said = [set(_NUMBER.findall(one.text)) for one in (a, b)]
    titled = [set(_NUMBER.findall(" ".join(one.headings))) for one in (a, b)]
    return said[0] != said[1] and said[0] - said[1] <= titled[0] and said[1] - said[0] <= titled[1]


def _asserts(claim: Claim) -> bool:
    """A lead-in, a question, a pointer, a criterion and a marked tension do not."""
    text = claim.text.rstrip("*_ ")
    return any(map(str.isalpha, text)) and not (
        text.endswith((":", "：", "?", "？", " for", " to"))
        or (text.startswith("|") and claim.form is not Form.ROW)  # the head of a broken table
        or _UNREAD.search(text)
        or _POINTER.fullmatch(text)
        or is_marked(claim)
        or genres.is_criterion(claim)
        or genres.describes_its_place(claim)
    )


def _written_together(a: Claim, b: Claim) -> bool:
    """The author of one had the other in view, so a difference is meant."""
    if a.path != b.path:
        return False
    if a.channel is Channel.MEMORY:
        return a.line == b.line or (a.block == b.block and a.form is Form.ROW)
    is_one_list = a.lead and a.lead == b.lead and a.headings == b.headings
    return bool(is_one_list) or a.block == b.block or a.text in b.lead or b.text in a.lead


def _apart(a: Claim, b: Claim, lexicon: Lexicon) -> str:
    """ "setting" if they stand under Frontend and Backend, "topic" if under two other subjects."""
    if (a.headings, a.lead) == (b.headings, b.lead):
        return ""
    wide = [genres.topic((*one.headings, *one.lead, one.text), lexicon) for one in (a, b)]
    above = [genres.topic((*one.headings, *one.lead), lexicon) for one in (a, b)]
    first, second = (
        _settings(terms - other, lexicon) for terms, other in zip(above, wide[::-1], strict=True)
    )
    if first & second:
        return _SETTING
    near = [genres.topic((*one.headings[-1:], *one.lead), lexicon) for one in (a, b)]
    return TOPIC if near[0] - wide[1] and near[1] - wide[0] else ""


def _settings(terms: frozenset[str], lexicon: Lexicon) -> set[tuple[str, ...]]:
    families = (family for term in terms for family in lexicon.families.get(term, ()))
    return {f.heads for f in families if f.section == "settings" or f.heads == ("languag", "code")}
