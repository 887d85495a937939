"""Verdicts on texts to pairs of claims: admitted, dated, and put in order."""

from collections.abc import Iterator

from claimdesk.checks.conflicts.admission import admitted
from claimdesk.checks.conflicts.documents import FEW_CLAIMS
from claimdesk.checks.conflicts.entries import boilerplate
from claimdesk.checks.conflicts.items import age
from claimdesk.checks.conflicts.lexicon import lexicon_of
from claimdesk.checks.conflicts.search import Search
from claimdesk.checks.conflicts.verdict import Pair, Verdict
from claimdesk.checks.conflicts.verdicts import Judged
from claimdesk.checks.scan import Scan
from claimdesk.model import Channel, Claim, Relation

MAX_HARMLESS = 300


def pairs_of(judged: list[Judged], search: Search, scan: Scan) -> list[Pair]:
    def stands(a: Claim, b: Claim, verdict: Verdict) -> bool:
        if verdict.relation is Relation.COEXISTENCE or not _is_cited(a, b, scan):
            return False
        crowd = search.crowd(a, b)
        return admitted(a, b, verdict, lexicon_of(search.teaching), crowd) and (
            crowd < FEW_CLAIMS or search.write_ups.allow(a, b, verdict)
        )

    claims = search.claims
    raised: list[tuple[Judged, tuple[Claim, ...]]] = []
    harmless = []
    for one in judged:
        a, b = claims[one.first], claims[one.second]
        if stands(a, b, one.forward) or stands(a, b, one.backward):
            raised.append((one, ()))
        elif one.forward.relation is Relation.COEXISTENCE and _is_near(a, b, one.forward):
            harmless.append(one)
    filled = boilerplate(claims[at] for one, _ in raised for at in one[:2])
    raised = [pair for pair in raised if filled.isdisjoint(claims[at].id for at in pair[0][:2])]
    direct = {frozenset(one[:2]) for one, _ in raised}
    chained = [(one, (link,)) for one, link in search.chained() if frozenset(one[:2]) not in direct]
    direct.update(frozenset(one[:2]) for one, _ in chained)
    raised += chained
    raised += [(one, ()) for one in _nearest(harmless, claims) if frozenset(one[:2]) not in direct]
    numbers = sorted({at for one, _ in raised for at in one[:2]})
    dated = dict(zip(numbers, scan.dated(claims[at] for at in numbers), strict=True))
    pairs = []
    for one, chain in raised:
        a, b = dated[one.first], dated[one.second]
        pair = (
            Pair(a, b, one.forward, chain) if age(a) < age(b) else Pair(b, a, one.backward, chain)
        )
        if chain or pair.verdict.relation is Relation.COEXISTENCE or stands(a, b, pair.verdict):
            pairs.append(pair)
    return pairs


def _is_near(a: Claim, b: Claim, verdict: Verdict) -> bool:
    """Worth showing as harmless. That costs a blame, which a long document does not earn."""
    return Channel.MEMORY in (a.channel, b.channel) or verdict.shared > verdict.unexplained


def _nearest(harmless: list[Judged], claims: list[Claim]) -> Iterator[Judged]:
    ranked = sorted(harmless, key=lambda one: -one.forward.shared / (1 + one.forward.unexplained))
    for private in (False, True):
        alike = [
            o for o in ranked if (claims[o.first].private or claims[o.second].private) == private
        ]
        yield from alike[:MAX_HARMLESS]


def _is_cited(a: Claim, b: Claim, scan: Scan) -> bool:
    """A raw source binds only the pages that cite it."""
    if Channel.RAW not in (a.channel, b.channel):
        return True
    raw, page = (a, b) if a.channel is Channel.RAW else (b, a)
    cited = scan.scales.library.rests_on(page)[0] if scan.scales else ()
    return bool(scan.scales and scan.scales.library.name_of(raw.path) in cited)
