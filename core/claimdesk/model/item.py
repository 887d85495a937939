"""Something that needs a person."""

import operator
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from claimdesk.model.claim import Claim
from claimdesk.model.ids import item_id
from claimdesk.model.secrets import mask
from claimdesk.model.words import Action, Kind, Relation, Route, Rule, Severity, State


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    action: Action
    claim: str | None
    rule: Rule
    why: str = ""
    """The rule, as it applies here."""
    texts: Mapping[str, str] = field(default_factory=dict)
    """Ready wording by claim id, for `correct` and `merge`."""
    others: tuple[str, ...] = ()
    """More claims that `invalidate` takes along when the person names none."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "texts", {name: mask(text) for name, text in self.texts.items()})

    def to_json(self) -> dict[str, Any]:
        return {
            "action": self.action,
            "claim": self.claim,
            "rule": self.rule,
            "why": self.why,
            "text": self.texts.get(self.claim or ""),
        }


@dataclass(frozen=True, kw_only=True)
class Passage:
    """Text that backs an item: the line that sets a default, or a diff of evidence."""

    title: str
    text: str
    path: str | None = None
    line: int | None = None
    is_diff: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", mask(self.text))


class Cause(NamedTuple):
    """A change that put a claim in doubt, as far as it is known."""

    path: str | None = None
    commit: str | None = None
    at: datetime | None = None
    clue: str | None = None
    """Text that the change would have removed or added, where no commit is known."""
    claim: str | None = None
    """Which of the item's claims it broke, if not all."""


@dataclass(frozen=True, kw_only=True)
class Item:
    kind: Kind
    summary: str
    reason: str
    claims: tuple[Claim, ...]
    actions: tuple[Action, ...]
    suggestion: Suggestion | None = None
    relation: Relation | None = None
    route: Route | None = None
    subject: str | None = None
    truth: str | None = None
    diff: str | None = None
    passages: tuple[Passage, ...] = ()
    group: str | None = None
    """A cause that several items share, in words. They can be decided as one."""
    causes: tuple[Cause, ...] = ()
    weight: float = 0.5
    """From 0 to 1. Orders items of one kind."""
    state: State = State.OPEN
    recurring: int = 0
    """How often one of its claims was invalidated before."""
    opened_by: str | None = None
    """The decision that opened this change or question."""
    details: Mapping[str, Any] = field(default_factory=dict)
    """What a decision on it must record, such as the evidence that was shown."""
    version: str = ""
    """Of a change's edits."""
    severity: Severity | None = None
    """Only `check` sets it."""

    def __post_init__(self) -> None:
        # These may quote the code, which no reader has masked.
        for name in ("summary", "reason", "truth", "group"):
            if text := getattr(self, name):
                object.__setattr__(self, name, mask(text))

    @cached_property
    def id(self) -> str:
        about = self.opened_by or (self.subject if self.kind is not Kind.CONFLICT else None)
        return item_id(self.kind, (claim.id for claim in self.claims), (about or "") + self.version)

    def with_claims(self, claims: tuple[Claim, ...]) -> "Item":
        """The same claims, of which more is known. Unlike `replace`, it masks nothing again."""
        if all(map(operator.is_, claims, self.claims)):
            return self
        twin = object.__new__(Item)
        twin.__dict__.update(self.__dict__, claims=claims)
        return twin

    @property
    def private(self) -> bool:
        return any(claim.private for claim in self.claims)

    @property
    def since(self) -> datetime | None:
        """When it could first have been found: its claims were written and its cause had come."""
        written = [claim.recorded_at for claim in self.claims if claim.recorded_at]
        caused = [cause.at for cause in self.causes if cause.at]
        stood = (max if self.kind is Kind.CONFLICT else min)(written, default=None)
        return max(filter(None, (stood, min(caused, default=None))), default=None)

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "kind": self.kind,
            "relation": self.relation,
            "route": self.route,
            "state": self.state,
            "summary": self.summary,
            "reason": self.reason,
            "claims": [claim.to_json() for claim in self.claims],
            "subject": self.subject,
            "truth": self.truth,
            "diff": self.diff,
            "passages": [
                {"title": p.title, "text": p.text, "path": p.path, "line": p.line}
                for p in self.passages
            ],
            "group": self.group,
            "recurring": self.recurring,
            "suggestion": self.suggestion.to_json() if self.suggestion else None,
            "actions": list(self.actions),
        } | ({"severity": self.severity} if self.severity else {})
