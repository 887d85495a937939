"""One pass over a tree: read its claims, then run every check."""

import gc
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import islice
from pathlib import Path

from claimdesk import config as configuration
from claimdesk.checks import CHECKS
from claimdesk.checks.scan import Scan
from claimdesk.config import Config
from claimdesk.index import Guest
from claimdesk.ledger import Ledger, Shelf
from claimdesk.ledger.ratings import ratings
from claimdesk.model import Cache, Channel, Claim, Item, Progress, Reading, Rule, no_progress
from claimdesk.model.times import now
from claimdesk.repo.blame import Blame
from claimdesk.repo.commit_tree import CommitTree
from claimdesk.repo.tree import Tree
from claimdesk.sources import memories, read_all
from claimdesk.sources.wiki.labels import tier_order
from claimdesk.sources.wiki.library import Library
from claimdesk.sources.wiki.weighing import Scales
from claimdesk.store import Store

_MAX_CONFIG_BYTES = 1024 * 1024
_READING_SHARE = 0.3


def read_config(tree: Tree) -> Config:
    if not tree.exists(configuration.PATH):
        return Config()
    return Config.parse(tree.decoded(configuration.PATH, _MAX_CONFIG_BYTES).content)


@contextmanager
def _uncollected() -> Iterator[None]:
    """A scan keeps nearly all that it makes, so looking for cycles would only slow it."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():
            # This makes all of it old at once, so that the next collection does not walk it.
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()


@_uncollected()
def scan(
    tree: Tree,
    ledger: Ledger,
    cache: Cache,
    progress: Progress,
    *,
    models: Path | None = None,
    checks: Collection[str] | None = None,
    at: datetime | None = None,
    store: Store | None = None,
) -> Scan:
    """The finished scan. Its `found` holds every item, whatever people have decided."""
    config = read_config(tree)
    reading = read_all(tree, config, cache, _part(progress, 0, _READING_SHARE))
    if store and ((stored := memories.read_store(store)).sources or stored.notices):
        reading = Reading({**reading.sources, **stored.sources}, reading.notices + stored.notices)
    scales = _scales(tree, config, reading, ledger)
    reading = scales.weighed(reading) if scales else reading
    state = Scan(
        scales=scales,
        tree=tree,
        config=config,
        reading=replace(reading, notices=reading.notices + ledger.notices),
        ledger=ledger,
        cache=cache,
        now=at or now(),
        progress=progress,
        dated=Blame(tree, cache).dated,
        models=models,
        store=store,
    )
    return checked(state, checks)


def read_commit(beside: Scan, commit: str) -> Scan:
    """Another commit of the same repository, with no check run."""
    tree = CommitTree(beside.tree.git, commit)
    ledger, cache = Shelf(tree, None).ledger(), Guest(beside.cache)
    return scan(tree, ledger, cache, no_progress, models=beside.models, checks=(), at=beside.now)


@_uncollected()
def checked(state: Scan, checks: Collection[str] | None = None) -> Scan:
    """Runs the checks, by default all, on a scan that has only read."""
    chosen = [name for name in CHECKS if checks is None or name in checks]
    for done, name in enumerate(chosen):
        share = (1 - _READING_SHARE) / len(chosen)
        part = _part(state.progress, _READING_SHARE + done * share, share)
        part(f"Checking for {name}", 0)
        findings = CHECKS[name](replace(state, progress=part))
        reading = _updated(state.reading, findings.claims)
        if findings.notices:
            reading = replace(reading, notices=(*reading.notices, *findings.notices))
        kept = (i for i in state.found if not findings.replaced or i.id not in findings.replaced)
        state = replace(state, reading=reading, found=(*kept, *findings.items))
    return replace(state, found=_with_dates(state))


def reweighed(state: Scan) -> Scan:
    """The scan with the ratings that its ledger holds now."""
    if state.scales is None:
        return state
    scales = Scales(state.scales.library, state.scales.tiers, ratings(state.ledger))
    if scales.weights == state.scales.weights:
        return state
    reading = scales.weighed(state.reading)

    def weighed(claim: Claim) -> Claim:
        if (source := reading.sources.get(claim.path)) is None:
            return claim
        same = (c for c in source.claims if c.id == claim.id)
        tier, declared, incentive = next(
            ((c.tier, c.declared_tier, c.incentive) for c in same), source.rating
        )
        return claim._replace(tier=tier, declared_tier=declared, incentive=incentive)

    def ordered(item: Item) -> Item:
        claims = list(map(weighed, item.claims))
        if item.suggestion and item.suggestion.rule is Rule.TIER_ORDER:
            claims.sort(key=lambda claim: -claim.tier.rank)
        return replace(item, claims=tuple(claims))

    return replace(state, scales=scales, reading=reading, found=tuple(map(ordered, state.found)))


def _scales(tree: Tree, config: Config, reading: Reading, ledger: Ledger) -> Scales | None:
    if not any(s.outline or s.channel is Channel.RAW for s in reading.sources.values()):
        return None
    return Scales(Library(tree, reading), tier_order(config), ratings(ledger))


def _part(progress: Progress, start: float, share: float) -> Progress:
    return lambda step, done: progress(step, start + share * min(done, 1))


def _updated(reading: Reading, claims: Sequence[Claim]) -> Reading:
    if not claims:
        return reading
    by_id = {claim.id: claim for claim in claims}
    sources = dict(reading.sources)
    for path in {claim.path for claim in claims}:
        known = sources[path].claims
        sources[path] = replace(sources[path], claims=tuple([by_id.get(c.id, c) for c in known]))
    return replace(reading, sources=sources)


def _with_dates(state: Scan) -> tuple[Item, ...]:
    dated = iter(state.dated(claim for item in state.found for claim in item.claims))
    return tuple(item.with_claims(tuple(islice(dated, len(item.claims)))) for item in state.found)
