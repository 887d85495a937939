"""What holds now: a fold over the decisions."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from claimdesk.model import Action, Claim, Decision, Kind, Notice, Ruling
from claimdesk.model.ids import fingerprint
from claimdesk.model.secrets import mask

# These edit no claim, so only the ledger keeps their item out of the queue.
SETTLING = frozenset(
    {
        Action.DISMISS,
        Action.KEEP_BOTH,
        Action.NOT_COMPARABLE,
        Action.STAGE,
        Action.VERIFY,
        Action.LINK_BACK,
    }
)


def text_key(claim: Claim) -> str:
    """The same for a claim and its record, which holds no secret. Users share none."""
    return _masked_print(claim.text) + (claim.scope.user or "")


@lru_cache(maxsize=1 << 17)  # asked of every item again after each decision
def _masked_print(text: str) -> str:
    return fingerprint(mask(text))


class Ledger:
    def __init__(
        self, decisions: Iterable[Decision] = (), notices: tuple[Notice, ...] = ()
    ) -> None:
        self.decisions = {d.id: d for d in sorted(decisions, key=lambda d: (d.recorded_at, d.id))}
        """Oldest first."""
        self.notices = notices
        self.undone: dict[str, Decision] = {}
        """For each decision that is undone, the undo."""
        self.closed: dict[str, Ruling] = {}
        """For each change or question that is closed, by the id of the decision that opened it."""
        self._fold()

    def _fold(self) -> None:
        # A record is folded after all that name it, whatever the clocks of two clones said.
        named_by: dict[str, int] = defaultdict(int)
        for decision in self.decisions.values():
            for name in named_in(decision):
                named_by[name] += 1
        ready = [d for d in self.decisions.values() if not named_by[d.id]]
        while ready:
            decision = ready.pop()
            if self.holds(decision):
                if decision.supersedes:
                    self.undone[decision.supersedes] = decision
                else:
                    self.closed.update({r.closes: r for r in decision.rulings if r.closes})
            for name in named_in(decision):
                named_by[name] -= 1
                if not named_by[name] and name in self.decisions:
                    ready.append(self.decisions[name])

    def holds(self, decision: Decision) -> bool:
        """It took effect and was not undone."""
        verdict = self.closed.get(decision.id)
        approved = verdict is not None and verdict.action is Action.APPROVE
        return decision.id not in self.undone and (approved or not decision.proposed)

    @cached_property
    def rulings(self) -> list[tuple[Decision, Ruling]]:
        """Those that hold, oldest first."""
        held = (d for d in self.decisions.values() if self.holds(d) and not d.supersedes)
        return [(decision, ruling) for decision in held for ruling in decision.rulings]

    @cached_property
    def pending(self) -> list[Decision]:
        """Changes that wait for a reviewer."""
        return [
            decision
            for decision in self.decisions.values()
            if decision.proposed
            and decision.id not in self.undone
            and decision.id not in self.closed
        ]

    def settled(self, first: Claim, second: Claim) -> bool:
        """Whether a person let this pair stand. It holds wherever the two texts move."""
        if not self._settling:
            return False
        one, other = (self._settling.get(text_key(claim), Counter()) for claim in (first, second))
        # A text and its twin were settled only if the ruling held both.
        return any(count > 1 if one is other else at in other for at, count in one.items())

    @cached_property
    def _settling(self) -> dict[str, Counter[int]]:
        """For each text, how often each ruling that settles holds it."""
        found: dict[str, Counter[int]] = defaultdict(Counter)
        for number, (_, ruling) in enumerate(self.rulings):
            if ruling.kind is Kind.CONFLICT and ruling.action in SETTLING:
                for claim in ruling.claims:
                    found[text_key(claim)][number] += 1
        return dict(found)

    def about(self, claim: Claim) -> list[tuple[Decision, Ruling, Claim]]:
        """The rulings that hold and name this text, each with the claim as it was recorded."""
        return self._by_text.get(text_key(claim), []) if self._by_text else []

    @cached_property
    def named(self) -> frozenset[str]:
        """The `text_key` of every claim that `about` knows."""
        return frozenset(self._by_text)

    @cached_property
    def _by_text(self) -> dict[str, list[tuple[Decision, Ruling, Claim]]]:
        found = defaultdict(list)
        for decision, ruling in self.rulings:
            for claim in ruling.claims:
                found[text_key(claim)].append((decision, ruling, claim))
        return dict(found)


def named_in(decision: Decision) -> set[str]:
    """The ids of the decisions that it undoes or closes."""
    names = {decision.supersedes, *(ruling.closes for ruling in decision.rulings)}
    return {name for name in names if name}
