"""Journals, outlines and the steps of a task are full of lines that only look like claims."""

from claimdesk.checks.conflicts import genres
from claimdesk.checks.conflicts.documents import FEW_CLAIMS, TOPIC, holds_in_documents
from claimdesk.checks.conflicts.genres import is_journal, is_lasting
from claimdesk.checks.conflicts.lexicon import Lexicon
from claimdesk.checks.conflicts.verdict import CLASHES, Basis, Verdict
from claimdesk.model import Channel, Claim, Relation

_MOST_UNEXPLAINED = 4
_LIKELY = 0.85


def fit_a_crowd(a: Claim, b: Claim, verdict: Verdict, lexicon: Lexicon) -> bool:
    return (
        not any(map(genres.is_record, (a, b)))
        and _is_close(a, b, verdict)
        and _fit_their_tasks(a, b, verdict, lexicon)
        and _fit_journals(a, b, verdict, lexicon)
        and _fit_sections(a, b, verdict, lexicon)
    )


def _is_close(a: Claim, b: Claim, verdict: Verdict) -> bool:
    if verdict.relation is Relation.DUPLICATE:
        return verdict.shared > 1 and (a.path == b.path or verdict.confidence >= _LIKELY)
    is_loose = verdict.unexplained > _MOST_UNEXPLAINED + verdict.shared and not verdict.findings
    return not (is_loose and verdict.basis == Basis.VALUE and a.path != b.path)


def _fit_their_tasks(a: Claim, b: Claim, verdict: Verdict, lexicon: Lexicon) -> bool:
    if verdict.basis != Basis.POLICY:
        return all(is_lasting(claim, lexicon) for claim in (a, b) if claim.scope.task)
    # A skill that was written for any project names its own tools. Only a ban binds it.
    general = [claim for claim in (a, b) if not claim.scope.task]
    return len(general) != 1 or genres.forbids(general[0], lexicon)


def _fit_journals(a: Claim, b: Claim, verdict: Verdict, lexicon: Lexicon) -> bool:
    entries = [claim for claim in (a, b) if is_journal(claim)]
    if not entries or verdict.basis == Basis.POLICY:
        return True
    if verdict.relation is Relation.DUPLICATE:
        return False  # what lasts is meant to be copied out of a journal
    are_both = len(entries) == 2
    if are_both and all(any(map(str.isdigit, claim.text)) for claim in entries):
        return False  # each day's count
    is_faint = verdict.basis <= Basis.HINT and (are_both or verdict.shared <= 1)
    return not is_faint and all(is_lasting(claim, lexicon) for claim in entries)


def _fit_sections(a: Claim, b: Claim, verdict: Verdict, lexicon: Lexicon) -> bool:
    """A memory under a heading may take its subject from there."""
    placed = [c for c in (a, b) if c.channel is Channel.MEMORY and not genres.is_bare(c, lexicon)]
    if not placed:
        return True
    is_faint = verdict.basis <= Basis.HINT and verdict.confidence < _LIKELY
    if verdict.relation not in CLASHES or is_faint or (is_journal(a) and is_journal(b)):
        return False
    passing = [claim for claim in placed if not is_lasting(claim, lexicon)]
    if any(map(is_journal, passing)):
        return False
    if verdict.basis == Basis.POLICY or not passing:
        return True
    return a.lead == b.lead and holds_in_documents(a, b, verdict, TOPIC, FEW_CLAIMS)
