"""Runs every probe over every page, and searches the code once for all of them."""

from typing import NamedTuple

from claimdesk.checks.drift import cues
from claimdesk.checks.drift.audience import statements_of
from claimdesk.checks.drift.code import Code
from claimdesk.checks.drift.finding import Finding, Probing, Search, SearchPast
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.past import Past
from claimdesk.checks.drift.probes import PROBES
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import is_common
from claimdesk.checks.scan import Scan
from claimdesk.model import Notice, Source
from claimdesk.repo.history import Change, History

# A borrowed rule that asks for another version or style still misleads whoever follows it.
_OF_RULES = frozenset({"languages", "versions", "managers", "style"})
_OF_ANY_PROJECT = frozenset({"ports", "builds", "dependencies"})


class _Run(NamedTuple):
    probe: str
    page: Page
    steps: Probing


def probe_all(
    scan: Scan, sources: list[Source], switched_off: frozenset[str]
) -> tuple[list[Finding], list[Notice]]:
    history, code = History(scan.tree, scan.cache), Code(scan)
    past = Past(scan, history, code)
    roots = {source.scope.project for source in sources}
    projects = {root: Project(scan, history, code, past, root) for root in roots}
    probes = {name: probe for name, probe in PROBES.items() if name not in switched_off}
    running: list[_Run] = []
    for source in sources:
        project = projects[source.scope.project]
        if statements := statements_of(source, project):
            page = Page(source, statements, project)
            running += (_Run(name, page, probe(page)) for name, probe in probes.items())
            history.prepare()
    found: list[Finding] = []
    notices: list[Notice] = []
    done = 0.0
    while running:
        scan.progress("Checking for drift", done)
        waiting = [(run, ask) for run in running if (ask := _advance(run, found, notices))]
        code.search({n for _, ask in waiting if isinstance(ask, Search) for n in ask.names})
        past.search([n for _, ask in waiting if isinstance(ask, SearchPast) for n in ask.names])
        running, done = [run for run, _ in waiting], (done + 1) / 2
    history.finish()
    # Whatever is wrong with an outdated copy, regenerating it is the one thing to do.
    outdated = {finding.claim.id for finding in found if finding.generator and finding.void}
    kept = [f for f in found if f.generator or not (f.claim.copy_of or f.claim.id in outdated)]
    return kept, notices


def _advance(run: _Run, found: list[Finding], notices: list[Notice]) -> Search | SearchPast | None:
    try:
        for step in run.steps:
            if not isinstance(step, Finding):
                return step
            if _stands(run, step):
                found.append(step)
    except Exception as error:  # one odd file must not cost the whole queue
        notices.append(
            Notice(run.page.source.path, f"the {run.probe} probe failed: {error!r}", skipped=False)
        )
    return None


def _stands(run: _Run, finding: Finding) -> bool:
    """On a page that may be about anything, little counts but what git proves."""
    page, lost = run.page, finding.changed
    if page.is_of_an_assistant and run.probe in _OF_ANY_PROJECT and not finding.is_proven:
        return False
    if page.is_a_record:
        return finding.is_proven and _held_once(page.project, finding)
    # A dated line that was written after the loss tells of that loss.
    if lost and finding.is_proven and cues.DAY.search(finding.claim.text):
        return _held_once(page.project, finding)
    is_linked = f"]({finding.subject}" in finding.claim.text
    if not page.is_portable and (not page.is_discursive or is_linked):
        return True
    if not finding.is_proven:
        return not page.source.scope.task and run.probe in _OF_RULES
    if not finding.change or not lost:
        return True
    # Many a project once had a `models/`, somewhere.
    is_chance = lost in page.project.former_places.folders and is_common(lost)
    return not is_chance and page.project.written_before(finding.claim, Change(*finding.change))


def _held_once(project: Project, finding: Finding) -> bool:
    """Whether what it names was still there when the claim was written."""
    if finding.change:
        return project.written_before(finding.claim, Change(*finding.change))
    if finding.lost and finding.changed:
        return finding.lost in project.as_written(finding.claim, finding.changed)
    return bool(finding.changed)
