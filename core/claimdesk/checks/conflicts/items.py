"""Judged pairs to items: who wins, what to offer, and how to say it."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from textwrap import shorten

from claimdesk.authority import Disagreement, suggest
from claimdesk.checks.conflicts.grouping import grouped, thinned
from claimdesk.checks.conflicts.merging import merged
from claimdesk.checks.conflicts.verdict import CLASHES, Basis, Pair
from claimdesk.model import (
    Action,
    Channel,
    Claim,
    Form,
    Item,
    Kind,
    Passage,
    Relation,
    Route,
    Rule,
    State,
    Suggestion,
)

_NEVER = datetime.max.replace(tzinfo=UTC)
_SUMMARY_WIDTH = 60
_REASON_KIND = 16
_EDITING = (Action.INVALIDATE, Action.MERGE, Action.CORRECT)
_ROUTES = {
    Relation.CONTRADICTION: Route.INVALIDATE,
    Relation.EVOLUTION: Route.MERGE,
    Relation.DUPLICATE: Route.NONE,
}
_WEIGHTS = {
    Relation.CONTRADICTION: 1.0,
    Relation.EVOLUTION: 0.8,
    Relation.COMPETING: 0.7,
    Relation.NOT_COMPARABLE: 0.4,
    Relation.DUPLICATE: 0.3,
    Relation.COEXISTENCE: 0.1,
}


def age(claim: Claim) -> tuple[datetime, str, int, int]:
    """Sorts the oldest first. At one time, the later line is the newer."""
    return claim.valid_from or claim.recorded_at or _NEVER, claim.path, claim.line, claim.start


def items_of(
    pairs: Iterable[Pair],
    settled: Callable[[Claim, Claim], bool] = lambda a, b: False,
    drift: Iterable[Item] = (),
) -> list[Item]:
    """`settled` pairs are left out. `drift` items say which claims the repository refutes."""
    refuted = {claim.id: item for item in drift if item.kind is Kind.DRIFT for claim in item.claims}
    left = [pair for pair in thinned(pairs) if not settled(pair.older, pair.newer)]
    groups = grouped(left, settled)
    bans = Counter(map(_ban, groups))
    items = [(_sparing_generated(_item(group, refuted)), _ban(group)) for group in groups]
    return [replace(item, group=ban) if ban and bans[ban] > 1 else item for item, ban in items]


def _sparing_generated(item: Item) -> Item:
    """An edit would be refused if a generator owns every side, so none is offered."""
    if item.state is State.HARMLESS or not all(claim.generated for claim in item.claims):
        return item
    suggestion = item.suggestion
    return replace(
        item,
        reason=f"{item.reason} This text is generated: correct its source.",
        actions=tuple(action for action in item.actions if action not in _EDITING),
        suggestion=None if suggestion and suggestion.action in _EDITING else suggestion,
    )


def _ban(group: list[Pair]) -> str | None:
    """Every breach of one ban has one cause."""
    verdict = group[0].verdict
    return verdict.reason.rstrip(".") if verdict.basis == Basis.POLICY else None


def _item(group: list[Pair], refuted: dict[str, Item]) -> Item:
    claims = sorted({c.id: c for p in group for c in (p.older, p.newer)}.values(), key=age)
    clashes = [pair for pair in group if pair.verdict.relation in CLASHES] or group
    # The last word on the point sets the relation.
    lead = max(clashes, key=lambda pair: (age(pair.newer), pair.verdict.confidence))
    verdict, relation = lead.verdict, lead.verdict.relation
    harmless = relation is Relation.COEXISTENCE
    suggestion, passages = (None, ()) if harmless else _suggested(clashes, lead, claims, refuted)
    if suggestion and suggestion.rule is Rule.TIER_ORDER:
        claims.sort(key=lambda claim: -claim.tier.rank)
    # One reason of each kind: "They give different values…" need not be said three times.
    said = (pair.verdict.reason for pair in (lead, *clashes[:3]))
    reasons = {reason[:_REASON_KIND]: reason for reason in reversed([*said])}
    return Item(
        kind=Kind.CONFLICT,
        relation=relation,
        route=_route(relation, suggestion),
        summary=_summary(lead, len(claims)),
        reason=" ".join(sorted(reasons.values(), key=lambda reason: reason != verdict.reason)),
        claims=(*claims, *lead.chain),
        suggestion=suggestion,
        actions=_actions(lead, claims, suggestion),
        passages=passages,
        weight=round(_WEIGHTS[relation] * verdict.confidence, 3),
        state=State.HARMLESS if harmless else State.OPEN,
    )


def _suggested(
    clashes: list[Pair], lead: Pair, claims: list[Claim], refuted: dict[str, Item]
) -> tuple[Suggestion, tuple[Passage, ...]]:
    if lead.verdict.relation in CLASHES and (probed := _probed(lead, claims, refuted)):
        return probed
    # The claim of most authority decides, so that a policy is never merged into a memory.
    deciding = max(clashes, key=lambda pair: (_authority(pair), pair is lead))
    suggestion = _ruled(deciding)
    if suggestion.action is Action.MERGE:
        keeper = deciding.newer
        ended = [pair.older for pair in clashes if pair.newer.id == keeper.id]
        wording = keeper.text if keeper.form is Form.ROW else merged(keeper, ended)
        return replace(suggestion, texts={keeper.id: wording}), ()
    if suggestion.action is Action.INVALIDATE:
        return replace(suggestion, others=_also_losing(clashes, deciding, suggestion)), ()
    return suggestion, ()


def _authority(pair: Pair) -> tuple[bool, int]:
    return max((c.channel is Channel.CONTEXT, c.origin.rank) for c in (pair.older, pair.newer))


def _ruled(pair: Pair) -> Suggestion:
    verdict = pair.verdict
    return suggest(
        Disagreement(
            pair.older, pair.newer, verdict.relation, verdict.about_repository, verdict.findings
        )
    )


def _also_losing(clashes: list[Pair], deciding: Pair, suggestion: Suggestion) -> tuple[str, ...]:
    """Those that the rules would remove in a pair of their own with the winner, or as repeats."""
    winner = ({deciding.older.id, deciding.newer.id} - {suggestion.claim}).pop()
    rivals = [_ruled(pair) for pair in clashes if winner in (pair.older.id, pair.newer.id)]
    losers = {one.claim for one in rivals if one.action is Action.INVALIDATE and one.claim}
    return tuple(sorted(losers - {winner, suggestion.claim}))


def _probed(
    lead: Pair, claims: Sequence[Claim], refuted: dict[str, Item]
) -> tuple[Suggestion, tuple[Passage, ...]] | None:
    """A correction, if drift found one side false in the very words on which they differ."""
    for claim in claims if lead.verdict.about_repository else ():
        drift = refuted.get(claim.id)
        if not drift or not drift.subject or claim.channel is Channel.RAW:
            continue
        if all(drift.subject in other.text for other in claims):
            continue
        ready = drift.suggestion.texts if drift.suggestion else {}
        suggestion = Suggestion(
            action=Action.CORRECT,
            claim=claim.id,
            rule=Rule.GROUND_TRUTH,
            why=f"The repository refutes {claim.place} ({drift.subject}: {drift.truth}).",
            texts={claim.id: ready[claim.id]} if claim.id in ready else {},
        )
        return suggestion, drift.passages
    return None


def _route(relation: Relation, suggestion: Suggestion | None) -> Route:
    if relation in CLASHES and suggestion and suggestion.action is Action.INVALIDATE:
        return Route.INVALIDATE
    return _ROUTES.get(relation, Route.ADD)


def _actions(lead: Pair, claims: list[Claim], suggestion: Suggestion | None) -> tuple[Action, ...]:
    verdict = lead.verdict
    channels = {claim.channel for claim in claims}
    findings = verdict.findings or bool(channels & {Channel.WIKI, Channel.RAW})
    applies = {
        Action.INVALIDATE: True,
        Action.MERGE: Channel.RAW not in channels and not lead.chain,
        Action.CORRECT: True,
        Action.KEEP_BOTH: True,
        Action.NOT_COMPARABLE: findings,
        Action.STAGE: findings or verdict.relation is Relation.COMPETING,
        Action.VERIFY: verdict.about_repository,
        Action.DISMISS: True,
        Action.SNOOZE: suggestion is not None,
    }
    suggested = suggestion.action if suggestion else None
    return tuple(action for action, offered in applies.items() if offered or action is suggested)


def _summary(lead: Pair, count: int) -> str:
    older, newer = (_short(claim.text) for claim in (lead.older, lead.newer))
    joint = "against" if lead.verdict.relation in CLASHES else "and"
    return f"“{older}” {joint} “{newer}”" + (f", and {count - 2} more" if count > 2 else "")


def _short(text: str) -> str:
    text = text.replace("**", "").rstrip(".。")
    short = shorten(text[: 4 * _SUMMARY_WIDTH], _SUMMARY_WIDTH, placeholder="…")
    return short if len(short) > _SUMMARY_WIDTH // 2 or short == text else text[:30] + "…"
