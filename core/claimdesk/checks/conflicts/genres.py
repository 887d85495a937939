"""What kind of text a claim is: a note to be read alone, a line of an outline, or a record."""

import re
from functools import lru_cache

from claimdesk.checks.conflicts.lexicon import Lexicon
from claimdesk.checks.conflicts.marks import Mark
from claimdesk.checks.conflicts.statement import Statement, read, statement_of
from claimdesk.model import Channel, Claim, Form

_NOTE_LENGTH = 200
_RULING = frozenset({Mark.MUST, Mark.MAY})
_PRESENT = _RULING | {Mark.LINK, Mark.AUX, Mark.SELF}
_GONE = frozenset({Mark.WAS, Mark.PASSING})
_JOURNAL = re.compile(
    r"20\d\d[-_.]?[01]\d[-_.]?[0-3]\d|(?:^|/)(?:[a-z]+-){1,4}\d{3,}\.md$"
    r"|(?<![a-z])(?:archived?|backup|changelog|daily|diary|journal|log|observation|plan|planning"
    r"|progress|proposal|reflection|report|retrospective|session|summary|transcript)s?(?![a-z])"
    r"|报告|总结|日志|日记|计划"
)
_WHEN = re.compile(r"\b\d\d?:\d\d\b|20\d\d-[01]\d-[0-3]\d|\b[A-Z][a-z]{2,8} \d\d?, 20\d\d\b")
# A time of entry, a status light, a labelled field, a step, or someone's words.
_ENTRY = re.compile(
    r"^\W{0,4}\d\d?:\d\d|[⭐✅❌⏳⚠🔴🟢🟡✓✗→]|^\*\*[^*]{1,60}\*\*|^[^:：.。]{1,40}(?:: |：)"
    r"|^(?:<\w+>|(?:Let me|Let's|I'll|I need|So|And|But|However|This|That|These|It)\b)"
    r"|\b(?:said|asked)\b|\b(?:ran|[a-z]+ed) at \d\d?:\d\d|\bat \d\d?:\d\d.*[a-z]ed$"
)
_OWN_LABEL = re.compile(
    r"(?i)^[\W_]{0,8}(?:(?:last |date )?(?:updated?|modified|reviewed|created|verified)(?: on| at)?"
    r"|last \w+ed|date|status|(?:doc(?:ument)? )?version|author|duration|priority|effort|estimate"
    r"|lines?(?: \w+)?|(?:最后)?更新(?:时间|日期)?|(?:创建|发现|记录)(?:时间|日期)"
    r"|日期|状态|作者|位置)[*_ ]{0,4}[:：|]"
)
_CRITERIA = re.compile(
    r"(?i)\b(?:if|when|unless)(?: any\b[^:]{0,30})?[*_]{0,2}[:：][*_]{0,2}$"
    r"|^[\W\d_]{0,8}(?:pass|fail|bad|wrong|anti-?patterns?|(?:common )?mistakes|red flags)\b"
    r"|常见错误|反模式|错误示例"
)


def is_note(claim: Claim) -> bool:
    """Short, and meant to be read alone. The lines of a memory bank's outlines are not."""
    is_outline = "memory-bank/" in claim.path or claim.form not in (Form.SENTENCE, Form.BULLET)
    return len(claim.text) <= _NOTE_LENGTH and not is_outline


def is_journal(claim: Claim) -> bool:
    """It is a memory in a file about one day or one piece of work, or stands in a dated section."""
    if claim.channel is Channel.MEMORY and _is_journal(claim.path, claim.scope.directory):
        return True
    return claim.channel is not Channel.WIKI and any(map(_WHEN.search, claim.headings[1:]))


@lru_cache(maxsize=4096)
def _is_journal(path: str, directory: str) -> bool:
    return "//" not in path and bool(_JOURNAL.search(path[len(directory) :].lower()))


def is_record(claim: Claim) -> bool:
    """A journal's line that tells only of its own moment."""
    if not is_journal(claim):
        return False
    is_narration = claim.form is Form.SENTENCE and len(claim.headings) > 1
    is_digest = "/dreaming/" in claim.path  # OpenClaw's nightly excerpts of its journals
    return is_digest or is_narration or not is_note(claim) or bool(_ENTRY.search(claim.text))


def is_bare(claim: Claim, lexicon: Lexicon) -> bool:
    """No lead-in or section gives it a subject that its own words lack."""
    return is_note(claim) and not claim.lead and not topic(claim.headings[1:], lexicon)


def is_lasting(claim: Claim, lexicon: Lexicon) -> bool:
    """A whole sentence on how things are, or on a change to that."""
    if not is_note(claim) or claim.lead or _ENTRY.search(claim.text):
        return False
    statement = statement_of(claim, lexicon)
    marks = statement.marks
    if statement.is_chinese:
        return bool(statement.change) or not _PRESENT.isdisjoint(marks)
    is_present = not _PRESENT.isdisjoint(marks) or _has_present_verb(statement)
    return bool(statement.change) or (is_present and _GONE.isdisjoint(marks))


def _has_present_verb(statement: Statement) -> bool:
    verbs = (w for w in statement.words[:-1] if w.term in statement.lexicon.verbs)
    return any(word.kind is Mark.WORD and not word.shown.endswith(("ed", "ing")) for word in verbs)


def is_order(claim: Claim, lexicon: Lexicon) -> bool:
    if claim.text.startswith(("There ", "These ")):
        return False
    statement = statement_of(claim, lexicon)
    is_ruling = not statement.has_subject or not _RULING.isdisjoint(statement.marks)
    return is_note(claim) and is_ruling and statement.is_sentence and not is_led(claim, lexicon)


def forbids(claim: Claim, lexicon: Lexicon) -> bool:
    return Mark.NOT in statement_of(claim, lexicon).marks


def is_led(claim: Claim, lexicon: Lexicon) -> bool:
    """It stands under a lead-in that names its case, as "Don't:" does not."""
    return bool(claim.lead) and Mark.NOT not in read(claim.lead[-1], lexicon).marks


def describes_its_place(claim: Claim) -> bool:
    """As "Last updated: …" does. It says nothing of another file or section."""
    return bool(claim.headings and _OWN_LABEL.match(claim.text))


def is_criterion(claim: Claim) -> bool:
    """Under "Fail if:" or "Anti-patterns" a line names a case, and does not say that it holds."""
    return any(_CRITERIA.search(text[-200:]) for text in claim.lead[-1:] + claim.headings[-1:])


@lru_cache(maxsize=4096)
def topic(texts: tuple[str, ...], lexicon: Lexicon) -> frozenset[str]:
    """The terms of these headings, without those that any heading might have."""
    words = (word for text in texts for word in read(text, lexicon).words if word.weight > 0.2)
    return frozenset(word.term for word in words) - lexicon.traits["heading"]
