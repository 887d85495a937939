"""Claims whose evidence changed since it was last checked, or whose time is up."""

from dataclasses import replace

from claimdesk.checks.scan import Findings, Scan
from claimdesk.checks.staleness import citations, evidence, lifespans, proposals
from claimdesk.checks.staleness.files import Files
from claimdesk.model import Item, Reading, State
from claimdesk.sources.openwiki import sidecar


def check(scan: Scan) -> Findings:
    files = Files(scan.tree)
    bound = evidence.find(scan, files)
    # Each step takes only the claims that the ones before it left unbound.
    scan = _knowing(scan, bound)
    cited = citations.find(scan, files)
    expired = lifespans.find(_knowing(scan, cited)) if lifespans.are_set(scan) else Findings()
    found = (item for part in (bound, cited, expired) for item in part.items)
    items = proposals.shown((i for i in found if not _is_retired(i, scan.reading)), scan)
    return Findings(list(items), [*bound.claims, *cited.claims, *expired.claims], bound.notices)


def _knowing(scan: Scan, findings: Findings) -> Scan:
    sources = scan.reading.sources
    prose = {path for path, source in sources.items() if source.format == "markdown"}
    known = {claim.id: claim for claim in findings.claims if claim.path in prose}
    updated = {
        path: replace(sources[path], claims=tuple(known.get(c.id, c) for c in sources[path].claims))
        for path in {claim.path for claim in known.values()}
    }
    return replace(scan, reading=Reading({**sources, **updated})) if updated else scan


def _is_retired(item: Item, reading: Reading) -> bool:
    """Nobody need review a page that says that it is no longer true."""
    path = item.claims[0].path
    page = reading.sources.get(sidecar.page_of(path) if sidecar.is_sidecar(path) else path)
    is_deprecated = page is not None and page.front_matter.get("status") == "deprecated"
    return is_deprecated and item.state is State.OPEN
