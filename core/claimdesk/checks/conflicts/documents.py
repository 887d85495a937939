"""How plain a clash must be between the lines of long documents."""

import re

from claimdesk.checks.conflicts.entries import PAGE_TOP
from claimdesk.checks.conflicts.verdict import Basis, Verdict
from claimdesk.model import Channel, Claim, Form

FEW_CLAIMS = 60
SMALL_WIKI = 300
TOPIC = "topic"
"""Two claims stand apart, under other subjects."""
_DAY = re.compile(r"20\d\d[-_.]?[01]\d[-_.]?[0-3]\d")


def holds_in_documents(a: Claim, b: Claim, verdict: Verdict, apart: str, crowd: int) -> bool:
    channels = {a.channel, b.channel}
    if verdict.basis < Basis.EXCEPTION or verdict.confidence < 0.85 or _are_records(a, b):
        return False
    if verdict.basis == Basis.NEGATION and not _are_rules(a, b, apart):
        return False
    if a.path != b.path and max(a.line, b.line) <= PAGE_TOP and ":" in a.text and ":" in b.text:
        return Channel.CONTEXT in channels  # else each page's own date or version
    is_listed = a.path == b.path and (a.headings, a.lead) == (b.headings, b.lead)
    if is_listed and verdict.basis != Basis.NEGATION and crowd >= FEW_CLAIMS:
        return False  # a list of options, or a log
    if Channel.WIKI in channels and crowd >= SMALL_WIKI:
        return verdict.basis == Basis.VALUE and not verdict.unexplained and verdict.shared >= 5
    enough = 3 if apart or verdict.basis == Basis.FRAME else 2 * (a.headings != b.headings)
    enough = max(enough, 2 * (verdict.basis == Basis.NEGATION))
    return a.scope.task == b.scope.task and verdict.unexplained < 1 and verdict.shared >= enough


def _are_records(a: Claim, b: Claim) -> bool:
    """Each tells of its own day, or of its own case in an outline."""
    is_dated = a.path != b.path and _DAY.search(a.path) and _DAY.search(b.path)
    return bool(is_dated or (a.lead and b.lead and a.lead != b.lead and a.path == b.path))


def _are_rules(a: Claim, b: Claim, apart: str) -> bool:
    """In a table, an outline or a list under a lead-in, a "no" seldom denies another line."""
    is_led = bool(apart and (a.lead or b.lead))
    is_outline = a.channel is b.channel is Channel.MEMORY and bool(apart)
    is_step = "→" in a.text + b.text
    return Form.ROW not in (a.form, b.form) and not (is_led or is_outline or is_step)
