"""Sorts a pair of statements into a relation, and says why."""

from claimdesk.checks.conflicts import certainties, reasons
from claimdesk.checks.conflicts.certainties import Signals
from claimdesk.checks.conflicts.comparison import Comparison
from claimdesk.checks.conflicts.marks import Mark
from claimdesk.checks.conflicts.policies import breach
from claimdesk.checks.conflicts.scorer import chance
from claimdesk.checks.conflicts.signals import signals_of
from claimdesk.checks.conflicts.statement import Statement
from claimdesk.checks.conflicts.stems import stem
from claimdesk.checks.conflicts.verdict import Basis, Verdict
from claimdesk.model import Relation

THRESHOLD = 0.7
SURE = 0.95
UNRELATED = Verdict(Relation.COEXISTENCE, "", 0)
_LIKELY = 0.85
_FEW_WORDS = 4
_DUPLICATE_THRESHOLD = 0.7
_RULING = frozenset({Mark.MUST, Mark.MAY, Mark.ALL, Mark.SELF})


def judge(
    older: Statement, newer: Statement, *, quick: bool = False, terse: bool = False
) -> Verdict:
    """A pair that is not raised is `coexistence`; its confidence is then the chance of a clash.

    With `quick`, a pair that differs in many words is dropped unscored, unless it is two findings.
    With `terse`, one that can coexist is `UNRELATED`, which spares finding the words for it.
    """
    c = Comparison(older, newer)
    if frame := _filled_twice(c):
        is_numeric = c.unequal and not c.only_older and not c.only_newer
        is_named = older.frames[frame].is_named
        is_plain = is_numeric or (c.clashing and not is_named)
        relation = Relation.CONTRADICTION if is_plain else Relation.COMPETING
        reason = reasons.why_frame(frame, c)
        return Verdict(
            relation, reason, SURE, _about_repository(c), shared=len(c.shared), basis=Basis.FRAME
        )
    if breached := breach(c):
        relation = Relation.EVOLUTION if newer.change else Relation.CONTRADICTION
        return Verdict(relation, breached, SURE, shared=len(c.shared), basis=Basis.POLICY)
    if (
        quick
        and len(c.only_older) + len(c.only_newer) > _FEW_WORDS
        and not (older.is_finding and newer.is_finding)
    ):
        return UNRELATED
    s = signals_of(c)
    relation, confidence = _concluded(c, s)
    is_dropped = terse and relation is Relation.COEXISTENCE
    return UNRELATED if is_dropped else described(c, s, relation, confidence)


def described(c: Comparison, s: Signals, relation: Relation, confidence: float) -> Verdict:
    if relation is Relation.COEXISTENCE:
        reason = reasons.why_both_hold(c)
    elif relation is Relation.DUPLICATE:
        reason = reasons.why_duplicate(c)
    elif relation is Relation.NOT_COMPARABLE:
        reason = reasons.why_not_comparable(c)
    else:
        reason = reasons.why_clash(c) or ""
    is_finding = (
        s["findings"] == 2 or bool(s["look_opposed"]) or relation is Relation.NOT_COMPARABLE
    )
    unexplained = s["both_left"] + s["either_left"]
    in_repository = _about_repository(c) and not is_finding
    basis = _basis(s, c.older.is_sentence and c.newer.is_sentence)
    return Verdict(
        relation, reason, confidence, in_repository, is_finding, unexplained, s["shared"], basis
    )


def _basis(s: Signals, are_sentences: bool) -> Basis:
    if s["is_exception"]:
        return Basis.EXCEPTION
    if s["flipped"]:
        return Basis.NEGATION if s["flipped_share"] > 0.6 and not s["flipped_aside"] else Basis.HINT
    if s["clashes"] or s["unequal"] or (s["one_valued"] and s["values_differ"]):
        return Basis.VALUE
    return Basis.HINT if are_sentences else Basis.FRAGMENT


def _concluded(c: Comparison, s: Signals) -> tuple[Relation, float]:
    if s["are_strangers"] or _are_other_facts(c, s) or _denies_by_zero(c):
        return Relation.COEXISTENCE, 0
    if s["look_opposed"]:
        if certainties.measure_alike(s):
            return Relation.CONTRADICTION, _LIKELY
        if s["other_construct"] or not s["both_subject"] or s["shared_subject"] > 1:
            return Relation.NOT_COMPARABLE, _LIKELY
    if (
        s["findings"]
        and s["unequal"]
        and s["topical"] >= 2
        and not s["both_subject"]
        and (unlike := chance("not-comparable", s)) > THRESHOLD
    ):
        return Relation.NOT_COMPARABLE, unlike
    if s["both_hold"]:
        return Relation.COEXISTENCE, 0
    if s["plainly_same"]:
        # "Rarely" is no repeat of "does".
        return (Relation.COEXISTENCE, 0.5) if s["one_some"] else (Relation.DUPLICATE, SURE)
    if s["plainly_compete"] and not s["clashes"]:
        return Relation.EVOLUTION if c.newer.news > c.older.news else Relation.COMPETING, _LIKELY
    clash = SURE if s["plainly_clash"] else chance("clash", s)
    if s["breaks_ban"]:
        clash = max(clash, _LIKELY)
    if clash > THRESHOLD and reasons.why_clash(c):
        return _kind_of_clash(s), clash
    if (
        s["shared_of_both"] > 0.3
        and (same := chance("duplicate", s)) > _DUPLICATE_THRESHOLD
        and not s["same_slot"]
        and not s["flipped"]
        and not s["unequal"]
    ):
        return Relation.DUPLICATE, same
    return Relation.COEXISTENCE, clash


def _are_other_facts(c: Comparison, s: Signals) -> bool:
    """They name two different things, or say two different things of one."""
    if s["both_subject_names"] >= 1 and (s["shared_subject"] >= 1 or s["both_names"] >= 1):
        return not s["findings"]
    if not c.older.frames or not c.newer.frames or c.frame:
        return False
    first, second = map(_names_in_definite, (c.older, c.newer))
    is_plain = s["one_valued"] or s["flipped"] or s["clashes"] or s["unequal"] or s["taught"]
    return bool(first - second and second - first) or not is_plain


def _denies_by_zero(c: Comparison) -> bool:
    """As "0 errors" says what "no errors" does."""
    return bool(c.flipped) and any(
        q.value == 0 and q.dimension == "number" for s in c.spare for q in s
    )


def _names_in_definite(statement: Statement) -> set[str]:
    """Whose one value it gives: the X of "the mayor of X is"."""
    frames = (text for text, frame in statement.frames.items() if frame.is_definite)
    return {word for word in min(frames, key=len, default="").split()[1:] if word[0].isupper()}


def _kind_of_clash(s: Signals) -> Relation:
    if s["newer_changes"] or chance("evolution", s) > 0.5:
        return Relation.EVOLUTION
    return (
        Relation.COMPETING
        if not s["unequal"] and chance("competing", s) > 0.5
        else Relation.CONTRADICTION
    )


def _filled_twice(c: Comparison) -> str:
    """A frame that takes one value and is given two."""
    frame = c.frame
    if not frame:
        return ""
    first, second = c.older.frames[frame], c.newer.frames[frame]
    lexicon = c.older.lexicon
    terms = {x.term for x, _ in c.shared if x.kind is Mark.WORD} | {stem(w) for w in frame.split()}
    is_open = not terms.isdisjoint(lexicon.many_valued) and terms.isdisjoint(lexicon.one_valued)
    is_one = (first.is_definite and second.is_definite) or (
        first.is_named and second.is_named and not is_open
    )
    is_taught = not terms.isdisjoint(lexicon.traits["taught many-valued"])
    differs = c.only_older or c.only_newer or c.unequal or c.clashing
    is_refined = f"{first.value} ".startswith(f"{second.value} ") or f"{second.value} ".startswith(
        f"{first.value} "
    )
    return frame if is_one and differs and not is_refined and not is_taught else ""


def _about_repository(c: Comparison) -> bool:
    """Both describe code or tools, and neither is a rule or about the user."""
    pair = (c.older, c.newer)
    if any(not _RULING.isdisjoint(one.marks) or not one.has_subject for one in pair):
        return False
    technical = c.older.lexicon.traits["repository"]
    return any(
        word.kind is Mark.CODE or word.term in technical for one in pair for word in one.words
    )
