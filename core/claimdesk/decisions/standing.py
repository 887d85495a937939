"""The queue: what the checks found, less what people decided, plus what their decisions opened."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

from claimdesk.checks.scan import Scan
from claimdesk.decisions.changes import change_item
from claimdesk.decisions.opposed import opposed_items
from claimdesk.decisions.questions import question_items
from claimdesk.decisions.reported import report_items
from claimdesk.decisions.workspace import Parses, Workspace
from claimdesk.ledger.fold import SETTLING, text_key
from claimdesk.model import Action, Claim, Item, Kind, Origin, Rule, Ruling, State, Suggestion
from claimdesk.model.times import now

KIND_ORDER = (Kind.CHANGE, Kind.DRIFT, Kind.CONFLICT, Kind.LIMIT, Kind.STALE, Kind.QUESTION)
_CLOSING = SETTLING | {Action.PROMOTE}


Shown = dict[str, tuple[Item, list[tuple[str, ...]], Item]]
"""By id: an item, what disputes each of its claims, and the item with that written in."""


def standing(
    scan: Scan, parses: Parses, *, with_changes: bool = True, shown: Shown | None = None
) -> tuple[Item, ...]:
    """A change that waits for a reviewer takes the place of the item that it would settle.

    With the `shown` of the last call, an item that no decision touched is the same object again.
    """
    ledger = scan.ledger
    pending = ledger.pending if with_changes else ()
    changes = [(p, change_item(p, Workspace(scan, parses))) for p in pending]
    waiting = [ruling for proposal, change in changes if change for ruling in proposal.rulings]
    opened = [change for _, change in changes if change]
    opened += report_items(ledger)
    opened += question_items(ledger, Workspace(scan, parses))
    opened += opposed_items(ledger)
    opened = [_for_its_owner(item, scan) if item.private else item for item in opened]
    items = {item.id: item for item in _undecided(scan, waiting)} | {i.id: i for i in opened}
    marked = [_marked(item, scan) for item in items.values()]
    return tuple(sorted(_with_disputes(marked, {} if shown is None else shown), key=_importance))


def disputes(items: tuple[Item, ...] | list[Item]) -> dict[str, tuple[str, ...]]:
    """For each claim, the ids of the items that put it in doubt."""
    found = defaultdict(list)
    for item in items:
        if item.state is not State.HARMLESS:
            for claim in item.claims:
                found[claim.id].append(item.id)
    return {claim: tuple(ids) for claim, ids in found.items()}


def narrowed(item: Item, keep: Callable[[Claim], bool]) -> Item | None:
    """The item with only some of its claims. A conflict needs all of them."""
    claims = tuple(filter(keep, item.claims))
    if len(claims) == len(item.claims):
        return item
    if not claims or item.kind is Kind.CONFLICT:
        return None
    suggestion, ids = item.suggestion, [claim.id for claim in claims]
    if suggestion:
        texts = {name: text for name, text in suggestion.texts.items() if name in ids}
        first = suggestion.claim if suggestion.claim in ids else next(iter(texts or ids))
        others = tuple(name for name in suggestion.others if name in ids and name != first)
        suggestion = replace(suggestion, claim=first, texts=texts, others=others)
    return replace(item, claims=claims, suggestion=suggestion)


def _for_its_owner(item: Item, scan: Scan) -> Item:
    """What a decision on a private memory opens is as private as that memory, and as visible."""
    names = [item.opened_by] if item.opened_by else list(item.details.values())
    behind = (claim for name in names for claim in scan.ledger.decisions[name].claims)
    scopes = [claim.scope for claim in behind if claim.private and claim.scope.user]
    if not scopes:
        return item
    own = min(scopes, key=lambda scope: (len(scope.readers), not scope.agent))

    def scoped(claim: Claim) -> Claim:
        source = scan.reading.sources.get(claim.path)
        is_private_file = source and source.private and not source.scope.user
        if claim.scope.user or is_private_file:
            return claim
        scope = claim.scope._replace(user=own.user, agent=own.agent, readers=own.readers)
        return claim._replace(scope=scope)

    return replace(item, claims=tuple(map(scoped, item.claims)))


def _undecided(scan: Scan, waiting: list[Ruling]) -> Iterator[Item]:
    in_review = {
        (ruling.kind, ruling.subject, text_key(claim))
        for ruling in waiting
        for claim in ruling.claims
        if claim.id in ruling.targets
    }

    def is_open(item: Item, claim: Claim) -> bool:
        is_reviewed = in_review and (item.kind, item.subject, text_key(claim)) in in_review
        return not is_reviewed and not _dismissed(item, claim, scan)

    named = {key for _, _, key in in_review}.union(scan.ledger.named)
    for item in scan.found:
        if not named or named.isdisjoint(map(text_key, item.claims)):
            yield item
            continue
        pairs = list(combinations(item.claims, 2))
        if (
            item.kind is Kind.CONFLICT
            and pairs
            and all(scan.ledger.settled(*pair) for pair in pairs)
        ):
            continue
        if left := narrowed(item, partial(is_open, item)):
            yield left


def _rulings_on(item: Item, claim: Claim, scan: Scan) -> Iterator[Ruling]:
    """Rulings on this claim in this matter, wherever its line has moved."""
    for _, ruling, recorded in scan.ledger.about(claim):
        if (ruling.kind, ruling.subject) != (item.kind, item.subject):
            continue
        # The same words in another file are another claim, while the first is still there.
        old = scan.reading.sources.get(recorded.path)
        is_other = (
            recorded.path != claim.path and old and any(c.id == recorded.id for c in old.claims)
        )
        if recorded.id in ruling.targets and not is_other:
            yield ruling


def _dismissed(item: Item, claim: Claim, scan: Scan) -> bool:
    rulings = _rulings_on(item, claim, scan)
    return item.kind is not Kind.CONFLICT and any(ruling.action in _CLOSING for ruling in rulings)


def _marked(item: Item, scan: Scan) -> Item:
    named = scan.ledger.named
    if not named or named.isdisjoint(map(text_key, item.claims)):
        return item
    snoozes = [
        {r.item for r in _rulings_on(item, claim, scan) if r.until and r.until > now()}
        for claim in item.claims
    ]
    snoozed = item.state is State.OPEN and bool(snoozes) and set.intersection(*snoozes)
    recurring = max((_times_invalidated(claim, scan) for claim in item.claims), default=0)
    if not snoozed and not recurring:
        return item
    state = State.SNOOZED if snoozed else item.state
    return replace(item, state=state, recurring=recurring, suggestion=_wary(item, scan))


def _wary(item: Item, scan: Scan) -> Suggestion | None:
    """An agent does not overrule a person by writing again what that person invalidated."""
    suggestion = item.suggestion
    if not suggestion or suggestion.rule not in (Rule.SAME_ORIGIN_UPDATE, Rule.AWAIT_EVIDENCE):
        return suggestion
    back = [
        c.id for c in item.claims if c.origin is not Origin.HUMAN and _times_invalidated(c, scan)
    ]
    if not 0 < len(back) < len(item.claims) or Action.INVALIDATE not in item.actions:
        return suggestion
    why = "A person invalidated this claim before, and it was written again."
    return replace(
        suggestion,
        action=Action.INVALIDATE,
        claim=back[0],
        others=tuple(back[1:]),
        texts={},
        why=why,
    )


def _times_invalidated(claim: Claim, scan: Scan) -> int:
    return sum(
        ruling.action is Action.INVALIDATE
        and recorded.id in ruling.targets
        and (recorded.path == claim.path or (claim.recorded_at or now()) > decision.recorded_at)
        for decision, ruling, recorded in scan.ledger.about(claim)
    )


def _with_disputes(items: list[Item], shown: Shown) -> Iterator[Item]:
    by_claim = disputes(items)
    for item in items:
        own, last = [by_claim.get(claim.id, ()) for claim in item.claims], shown.get(item.id)
        if last is None or last[0] is not item or last[1] != own:
            claims = (c._replace(disputed_by=ids) for c, ids in zip(item.claims, own, strict=True))
            last = shown[item.id] = item, own, item.with_claims(tuple(claims))
        yield last[2]


def _importance(item: Item) -> tuple[object, ...]:
    place = (item.claims[0].path, item.claims[0].line) if item.claims else ("", 0)
    rank = (item.state is not State.OPEN, KIND_ORDER.index(item.kind))
    return (*rank, -item.recurring, -item.weight, item.group or "", *place, item.id)
