"""Wikis: what they mark as open, links that go nowhere, and pages that misreport a source."""

from collections import defaultdict

from claimdesk.checks.scan import Findings, Scan
from claimdesk.model import Claim


def check(scan: Scan) -> Findings:
    if scan.scales is None:
        return Findings()
    from claimdesk.checks.wiki import alignment, dead_links, fidelity, known, questions, tensions

    library, replaced = scan.scales.library, set()
    sides: dict[str, list[Claim]] = defaultdict(list)
    for conflict, tension in known.known(scan, library):
        replaced.add(conflict.id)
        sides[tension.claim.id] += conflict.claims
    apart = [item for item in alignment.not_comparable(scan) if item.id not in replaced]
    return Findings(
        items=[
            *apart,
            *questions.items(scan, library),
            *tensions.items(scan, library, sides),
            *dead_links.items(scan, library),
            *fidelity.items(scan, library),
        ],
        replaced=replaced | {item.id for item in apart},
    )
