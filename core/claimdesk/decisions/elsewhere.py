"""Decisions that wait on local review branches. Their items do not nag in the meantime."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from claimdesk.errors import Unreadable
from claimdesk.ledger import Ledger, records
from claimdesk.ledger.shelf import FOLDER
from claimdesk.model import Action, Decision, Item, Kind, State
from claimdesk.model.times import now
from claimdesk.repo import branches
from claimdesk.repo.commit_tree import read_blobs
from claimdesk.repo.git import Git
from claimdesk.repo.text import decode

Waiting = Mapping[str, tuple[Decision, ...]]
"""By branch, the decisions that the current ledger lacks."""


def waiting(git: Git, ledger: Ledger) -> Waiting:
    tips = {name: own for name, own in branches.review_branches(git).items() if own.local}
    found = {name: lacking(git, str(own.newest(git)), ledger) for name, own in tips.items()}
    return {name: decisions for name, decisions in found.items() if decisions}


def lacking(git: Git, tip: str, ledger: Ledger) -> tuple[Decision, ...]:
    """By their ids, so that a squash or a rebase counts as a merge."""
    names = (name for name in _recorded(git, tip) if name not in ledger.decisions)
    return _loaded(git, tuple(f"{tip}:{FOLDER}/{name}.json" for name in names))


def uncommitted(git: Git, tip: str, ledger: Ledger) -> list[Decision]:
    """The other way round: those of the ledger that a commit lacks."""
    recorded = set(_recorded(git, tip))
    return [decision for name, decision in ledger.decisions.items() if name not in recorded]


def was_squashed(git: Git, tip: str, ledger: Ledger) -> bool:
    """Of a commit that HEAD lacks: it adds a record, and the ledger has all of its records."""
    adds = ("diff-tree", "-r", "--name-only", "--diff-filter=A", tip, "--", FOLDER)
    return not lacking(git, tip, ledger) and bool(git.line(*adds))


@lru_cache(maxsize=128)
def _recorded(git: Git, tip: str) -> tuple[str, ...]:
    names = (git.line("ls-tree", "--name-only", f"{tip}:{FOLDER}") or "").splitlines()
    return tuple(name.removesuffix(".json") for name in names if name.endswith(".json"))


@lru_cache(maxsize=128)
def _loaded(git: Git, names: tuple[str, ...]) -> tuple[Decision, ...]:
    decisions = []
    for name, data in read_blobs(git, names).items():
        with suppress(Unreadable):
            decisions.append(records.load(name, decode(name, data).content))
    return tuple(decisions)


def set_aside(items: Iterable[Item], ledger: Ledger, elsewhere: Waiting) -> Iterator[Item]:
    decided: dict[str, list[tuple[str, Decision, tuple[str, ...]]]] = {}
    for name, decisions in elsewhere.items():
        merged = Ledger([*ledger.decisions.values(), *decisions])
        live = (d for d in decisions if merged.holds(d) or d in merged.pending)
        for decision in (d for d in live if not d.supersedes):
            for ruling in decision.rulings:
                is_over = ruling.action is Action.SNOOZE and (ruling.until or now()) <= now()
                if not is_over and ruling.action is not Action.PROPOSE:
                    decided.setdefault(ruling.item, []).append((name, decision, ruling.targets))
    for item in items:
        if not (own := decided.get(item.id)):
            yield item
            continue
        targets = {target for _, _, names in own for target in names}
        is_whole = item.kind is Kind.CONFLICT or targets.issuperset(c.id for c in item.claims)
        if is_whole and item.state is State.OPEN:
            name, decision, _ = own[-1]
            told = f"{decision.actor} decided this on {name}, which is not merged yet."
            yield replace(item, state=State.ON_BRANCH, reason=f"{item.reason} {told}")
        else:
            yield item


def branch_with(elsewhere: Waiting, decision: str) -> str | None:
    """The review branch that holds a decision, named by its id or the start of that."""
    start = decision.upper()
    holding = (name for name, own in elsewhere.items() if any(d.id.startswith(start) for d in own))
    return next(holding, None) if start else None
