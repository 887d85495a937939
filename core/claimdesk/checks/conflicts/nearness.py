"""Which pairs of notes the models read. Each takes some 50 ms, so few are chosen."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from claimdesk.checks.conflicts.documents import FEW_CLAIMS
from claimdesk.checks.conflicts.genres import is_bare, is_lasting, is_note, is_record
from claimdesk.checks.conflicts.lexicon import Lexicon, lexicon_of
from claimdesk.checks.conflicts.model_cache import Models
from claimdesk.checks.conflicts.search import Search
from claimdesk.checks.conflicts.verdict import CLASHES, Basis
from claimdesk.checks.conflicts.verdicts import Judged
from claimdesk.model import Channel, Claim

# Together these keep a first scan under a minute on two cores.
MAX_NOTES = 1200
MAX_PAIRS = 900
_NEIGHBOURS = 3
_HANDFUL = 6
_LEAST_COSINE = 0.3
_LEAST_COSINE_IN_A_HANDFUL = 0.1
_LEAST_COSINE_TO_POLICY = 0.45

Numbered = tuple[int, int]


class Near(NamedTuple):
    cosine: float
    is_crowded: bool
    """It was picked from among many notes, so a likeness is more often chance."""


def notes_of(search: Search) -> list[int]:
    """Memory, after the policy that binds it. Wikis only if the claims are few: on real ones the
    models raised nothing but false alarms."""
    claims = search.claims
    notes = [at for at in np.flatnonzero(search.counted).tolist() if is_note(claims[at])]
    if search.crowd() < FEW_CLAIMS:
        return notes
    own = (at for at in notes if not search.write_ups.leans(claims[at]))
    memory = [at for at in own if _stands_alone(claims[at], lexicon_of(search.teaching))]
    return [at for at in notes if memory and _is_policy(claims[at])] + memory


def near_pairs(
    notes: list[int], verdicts: Mapping[Numbered, Judged], search: Search, models: Models
) -> dict[Numbered, Near]:
    """Private notes are searched apart, so that they cannot crowd out a shared pair."""
    shared = [at for at in notes if not search.private[at]]
    near = _near(sorted(shared[-MAX_NOTES:]), verdicts, search, models)
    if len(shared) < len(notes):
        mixed = _near(sorted(notes[-MAX_NOTES:]), verdicts, search, models)
        near |= {pair: one for pair, one in mixed.items() if search.private[list(pair)].any()}
    return near


def _stands_alone(claim: Claim, lexicon: Lexicon) -> bool:
    if claim.channel is not Channel.MEMORY or is_record(claim):
        return False
    return is_bare(claim, lexicon) or is_lasting(claim, lexicon)


def _is_policy(claim: Claim) -> bool:
    return claim.channel is Channel.CONTEXT and claim.scope.task is None


def _near(
    notes: list[int], verdicts: Mapping[Numbered, Judged], search: Search, models: Models
) -> dict[Numbered, Near]:
    """The pairs that the rules raised or doubted, then each note's nearest."""
    is_memory = np.array([search.claims[at].channel is Channel.MEMORY for at in notes], bool)
    asks = is_memory | (search.crowd() < FEW_CLAIMS)
    if len(notes) < 2 or not asks.any():
        return {}
    vectors = models.vectors([search.statement(at).text for at in notes])
    cosines = (vectors @ vectors.T).round(4)
    first, second = (side.ravel() for side in np.meshgrid(notes, notes, indexing="ij"))
    is_met = search.reach.comparable(first, second).reshape(cosines.shape)
    np.fill_diagonal(is_met, False)
    is_crowded = is_met.sum(axis=1) >= _HANDFUL
    least = np.where(is_crowded, _LEAST_COSINE, _LEAST_COSINE_IN_A_HANDFUL)[:, None]
    least = np.where(asks, least, _LEAST_COSINE_TO_POLICY)
    close = np.where(is_met & (cosines >= least), cosines, -1)
    ranks: dict[Numbered, float] = {}
    for row in np.flatnonzero(asks).tolist():
        nearest = np.argsort(-close[row], kind="stable")[:_NEIGHBOURS].tolist()
        for place, other in enumerate(one for one in nearest if close[row, one] > 0):
            pair = (notes[min(row, other)], notes[max(row, other)])
            ranks[pair] = max(ranks.get(pair, -1), close[row, other] - 0.1 * place)
    rows = {at: row for row, at in enumerate(notes)}
    asking = {at for at, row in rows.items() if asks[row]}
    for pair, one in verdicts.items():
        if one.forward.basis >= Basis.FRAME:
            ranks.pop(pair, None)
        elif one.forward.confidence > 0.3 and rows.keys() >= {*pair} and asking & {*pair}:
            ranks[pair] = 1 + (one.forward.relation in CLASHES) + one.forward.confidence
    chosen = sorted(ranks, key=ranks.__getitem__, reverse=True)[:MAX_PAIRS]
    return {
        (a, b): Near(float(cosines[rows[a], rows[b]]), bool(is_crowded[[rows[a], rows[b]]].any()))
        for a, b in chosen
    }
