"""Claims that expire: by their kind's lifespan, or by their page's `stale_after`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta

from claimdesk.checks.scan import Findings, Scan
from claimdesk.checks.staleness import bindings, items
from claimdesk.checks.staleness.evidence import marked
from claimdesk.checks.staleness.verdicts import Change
from claimdesk.errors import BadInput
from claimdesk.model import PROSE, Action, Cause, Claim, Freshness, Item, Source
from claimdesk.model.times import parse_time

KINDS = {
    "version": r"(?<![\w.$€£])v?\d{1,4}\.\d{1,4}\.(?:\d+|x)\b(?!\.\d)|\bv\d{1,4}(?:\.\d+)?\b"
    r"|(?i:\bversions? |\breleases? |版本 ?)v?\d|[=><~^]= ?\d{1,4}\.\d"
    r"|\b(?:Python|Node(?:\.js)?|Go|Java|Ruby|Rust|PHP|React|Vue|Angular|Django|Rails|TypeScript"
    r"|Postgres(?:QL)?|MySQL|Redis|Ubuntu|Debian|Kubernetes) \d",
    "price": r"[$€£¥] ?\d[\d,.]{0,15}(?<!\$\d)|[$€£¥]\d(?= ?(?:/|per |a |an |each))"
    r"|\d ?(?:USD|EUR|GBP|dollars?|euros?|cents?|元)(?![A-Za-z])|\b(?:USD|EUR|GBP) ?\d"
    r"|(?i:costs?|price is|pays?) [$€£¥]\d",
    "plan": r"(?i:\b(?:plans? to|planning to|planned|intends? to|(?:is|are) going to|roadmap|todo"
    r"|upcoming|we will|we'll|next (?:week|month|quarter|year|sprint|release))\b)|计划|打算",
}
EXPIRED = "Expired"
_MOST_DAYS = 36_500
_EXPIRY_DOUBT = 0.2


def are_set(scan: Scan) -> bool:
    pages = scan.reading.sources.values()
    is_marked = any("stale_after" in page.front_matter for page in pages)
    return is_marked or bool(scan.config.table("lifespans", *KINDS).values)


def find(scan: Scan) -> Findings:
    claims: list[Claim] = []
    found: list[Item] = []
    for page in scan.reading.sources.values():
        if "stale_after" in page.front_matter and (end := _stale_after(page)) and end <= scan.now:
            own = [c for c in page.claims if c.form in PROSE and c.freshness in _UNDOUBTED]
            claims += [marked(claim, Freshness.EXPIRED) for claim in own]
            what = f"{page.path} is marked stale after {end:%Y-%m-%d}"
            advice = "Re-verifying this claim renews the whole page, so read the rest of it too."
            found += [_item(claim, what, advice, end, page=True) for claim in own[:1]]
    on_expired_pages = {claim.id for claim in claims}
    for claim, kind, days in _mortal(scan):
        checks = (
            decision.recorded_at
            for decision, ruling, _ in scan.ledger.about(claim)
            if ruling.action is Action.REVERIFY
        )
        last = max([claim.recorded_at or scan.now, _verified_at(scan, claim), *checks])
        if last + timedelta(days) <= scan.now and claim.id not in on_expired_pages:
            what = f"A {kind} is trusted for {days} days, and this was last checked {last:%Y-%m-%d}"
            found.append(_item(claim, what, "", last + timedelta(days), page=False))
            claims.append(found[-1].claims[0])
    return Findings(found, claims)


_UNDOUBTED = (Freshness.UNBOUND, Freshness.FRESH)


def _mortal(scan: Scan) -> Iterator[tuple[Claim, str, int]]:
    """Claims with no evidence, each with the shortest lifespan that applies."""
    table = scan.config.table("lifespans", *KINDS)
    lifespans = sorted((table.value(kind, 0), kind) for kind in table.values)
    for days, kind in lifespans:
        if isinstance(days, bool) or not 0 < days <= _MOST_DAYS:
            raise table.wrong(kind, f"a number of days from 1 to {_MOST_DAYS:,}")
    patterns = [(re.compile(KINDS[kind]), kind, days) for days, kind in lifespans]
    found = []
    for claim in scan.reading.claims if patterns else ():
        if claim.freshness is Freshness.UNBOUND and claim.form in PROSE and not claim.generated:
            found += [(claim, k, days) for p, k, days in patterns if p.search(claim.text)][:1]
    dated = scan.dated(claim for claim, _, _ in found)
    return ((claim, kind, days) for claim, (_, kind, days) in zip(dated, found, strict=True))


def _item(claim: Claim, what: str, advice: str, end: datetime, *, page: bool) -> Item:
    change = Change(what, claim.path, doubt=_EXPIRY_DOUBT)
    renews = "page" if page else "claim"
    details = {"format": bindings.FORMAT, "renews": renews, "expired": f"{end:%Y-%m-%d}"}
    item = items.stale_item(marked(claim, Freshness.EXPIRED), [change], details, advice=advice)
    return replace(item, group=EXPIRED, causes=(Cause(at=end),))


def _stale_after(page: Source) -> datetime | None:
    with suppress(BadInput):
        return parse_time(str(page.front_matter["stale_after"]))
    return None


def _verified_at(scan: Scan, claim: Claim) -> datetime:
    """When the page's front matter says that it was last verified, or else when it was written."""
    stated = scan.reading.sources[claim.path].front_matter.get("verified")
    times = [claim.recorded_at or scan.now]
    for event in stated if isinstance(stated, list) else [stated]:
        with suppress(BadInput, KeyError, TypeError):
            times.append(parse_time(str(event["at"])))  # type: ignore[index]
    return max(time for time in times if time <= scan.now or time is times[0])
