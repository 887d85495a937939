"""A second reading of notes, by the optional models. They say what clashes, never who wins."""

from pathlib import Path

from claimdesk import inference
from claimdesk.checks.conflicts.certainties import Signals
from claimdesk.checks.conflicts.comparison import Comparison
from claimdesk.checks.conflicts.judge import described
from claimdesk.checks.conflicts.model_cache import Models
from claimdesk.checks.conflicts.nearness import MAX_NOTES, Near, near_pairs, notes_of
from claimdesk.checks.conflicts.search import Search
from claimdesk.checks.conflicts.signals import signals_of
from claimdesk.checks.conflicts.verdict import CLASHES, Basis, Verdict
from claimdesk.checks.conflicts.verdicts import Judged
from claimdesk.model import Cache, Channel, Notice, Progress, Relation

_DUPLICATE_COSINE = 0.5
_DUPLICATE_CHANCE = 0.7
_SAME_COSINE = 0.85
_IN_A_CROWD = 0.65
_AMONG_STRANGERS = 0.9
_SURE = 0.9
_TURNS = (
    "flipped", "unequal", "clashes", "swapped", "one_some", "one_only", "one_past", "newer_changes"
)  # fmt: skip
_UNWORDED = "The model reads them as incompatible, though no rule finds the words that clash."


def with_models(
    judged: list[Judged], search: Search, folder: Path, cache: Cache, progress: Progress
) -> tuple[list[Judged], list[Notice]]:
    models = Models(folder, cache, progress)
    verdicts = {(one.first, one.second): one for one in judged}
    notes = notes_of(search)
    near = {
        pair: one
        for pair, one in near_pairs(notes, verdicts, search, models).items()
        if not _is_left_to_rules(pair, verdicts.get(pair), search)
    }
    # Which is older is not known yet, so take the order in which a change would show.
    ordered = [sorted(pair, key=lambda at: search.statement(at).news) for pair in near]
    scores = models.scores(
        [(search.statement(a).text, search.statement(b).text) for a, b in ordered]
    )
    for (pair, one), (a, b), row in zip(near.items(), ordered, scores.tolist(), strict=True):
        both = _read(Comparison(search.statement(a), search.statement(b)), row, one)
        verdicts[pair] = Judged(*pair, *(both if a < b else both[::-1]))
    reason = f"The models read {MAX_NOTES:,} of {len(notes):,} notes. The rules read them all."
    return list(verdicts.values()), [Notice("", reason, skipped=False)] * (len(notes) > MAX_NOTES)


def _is_left_to_rules(pair: tuple[int, int], ruled: Judged | None, search: Search) -> bool:
    """The models misread twins, and know nothing of teaching or of what policy binds."""
    if search.claims[pair[0]].fingerprint == search.claims[pair[1]].fingerprint:
        return True
    if all(not one.lexicon.taught.isdisjoint(one.terms) for one in map(search.statement, pair)):
        return True
    if ruled is None or ruled.forward.relation not in CLASHES:
        return False
    verdict = ruled.forward
    is_policy = any(search.claims[at].channel is Channel.CONTEXT for at in pair)
    is_plain = verdict.basis >= Basis.NEGATION and verdict.unexplained < 0.5
    return is_plain and (is_policy or verdict.findings)


def _read(c: Comparison, scores: list[float], near: Near) -> tuple[Verdict, Verdict]:
    """The verdict in this order, and the one if the order turns out to be the other."""
    s = signals_of(c)
    relation, confidence = _concluded(s, scores, near)
    back = Comparison(c.newer, c.older)
    reverse = Relation.CONTRADICTION if relation is Relation.EVOLUTION else relation
    return (
        _worded(described(c, s, relation, confidence)),
        _worded(described(back, signals_of(back), reverse, confidence)),
    )


def _concluded(s: Signals, scores: list[float], near: Near) -> tuple[Relation, float]:
    judgement = inference.Head.shipped().judge(scores, s)
    relation, chance = judgement.relation, judgement.probabilities[judgement.relation]
    if relation in CLASHES:
        if _can_both_hold(s, relation):
            return Relation.COEXISTENCE, 0
        least = _AMONG_STRANGERS if s["are_strangers"] else _IN_A_CROWD
        is_kept, chance = not near.is_crowded or judgement.conflict >= least, judgement.conflict
    elif relation is Relation.DUPLICATE:
        # One of two repeats is removed, so they must be about the very same thing.
        is_doubtful = near.is_crowded and (s["both_subject"] >= 1 or s["other_person"])
        least = _SAME_COSINE if is_doubtful else _DUPLICATE_COSINE
        is_kept = chance > _DUPLICATE_CHANCE and near.cosine > least
    else:
        is_kept = relation is Relation.NOT_COMPARABLE and (s["topical"] >= 1 or not near.is_crowded)
    return (relation, chance) if is_kept else (Relation.COEXISTENCE, judgement.conflict)


def _can_both_hold(s: Signals, relation: Relation) -> bool:
    """What the rules know better than the model: chiefly, which relations take many values."""
    is_open = s["additive"] and not (s["one_valued"] or s["one_only"] or s["flipped"])
    only_adds = s["shared"] >= 4 and not s["both_left"] and not any(s[name] for name in _TURNS)
    return bool(
        s["names_holder"]
        or (only_adds and s["either_left"] <= 1)
        or (s["habits"] and not s["newer_changes"])
        or (is_open and relation is Relation.COMPETING)
    )


def _worded(verdict: Verdict) -> Verdict:
    if verdict.relation not in CLASHES:
        return verdict
    is_sure = verdict.basis == Basis.HINT and verdict.confidence >= _SURE
    return verdict._replace(
        reason=verdict.reason or _UNWORDED, basis=Basis.MODEL if is_sure else verdict.basis
    )
