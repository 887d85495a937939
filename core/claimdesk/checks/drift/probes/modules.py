"""Modules of the project's own Python and JVM packages that are not there."""

import re
from collections.abc import Iterator

from claimdesk.checks.drift import absences
from claimdesk.checks.drift.absences import Absence
from claimdesk.checks.drift.finding import Finding, Probing, Swap
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.references import EXTENSIONS
from claimdesk.checks.drift.statement import Mark, Mention, Stance, Statement, is_placeholder
from claimdesk.model import Form

_DOTTED = r"([a-z_][a-z0-9_]*(?:\.[a-z_][a-z0-9_]*)+)"
_IMPORTED = re.compile(
    rf"(?:(?<![\w-])-m +|^from +(?=\S+ import)|(?<=`)from +|uvicorn +){_DOTTED}\b(?!\.\w)"
)
_SPAN = re.compile(_DOTTED)
_JVM = frozenset({"java", "kt", "scala"})


def probe(page: Page) -> Probing:
    for statement in page.statements if _JVM & page.project.places.extensions else ():
        yield from filter(None, (_package(page.project, statement, s) for s in statement.spans))
    for statement in page.statements if "py" in page.project.places.extensions else ():
        for mention, is_module in _named(statement) if "." in statement.text else ():
            finding = _check(page.project, statement, mention, is_module)
            if finding and not page.warns_in(statement):
                yield finding


def _package(project: Project, statement: Statement, span: Mention) -> Finding | None:
    path = span.text.replace(".", "/")
    if span.text.count(".") < 2 or not _SPAN.fullmatch(span.text) or project.places.ending(path):
        return None
    former = next(iter(project.former_places.ending(path)), None)
    if not former or statement.stance_on(span) is Stance.SILENT:
        return None
    absence = Absence(former, project.history.fate(former))
    start, new = former.removesuffix(path), absence.successor or ""
    is_followed = absence.successor and new.startswith(start)
    swaps = ((span.start, span.end, new[len(start) :].replace("/", ".")),) if is_followed else ()
    is_entry = statement.opens_with(span)
    return absences.finding(project, statement.claim, span.text, absence, swaps, is_entry=is_entry)


def _named(statement: Statement) -> Iterator[tuple[Mention, bool]]:
    """Each dotted name, and whether it can only be a module."""
    for found in _IMPORTED.finditer(statement.text):
        yield Mention(found[1], found.start(1), Mark.CODE), True
    for span in statement.spans:
        if _SPAN.fullmatch(span.text) and span.text.rpartition(".")[2] not in EXTENSIONS:
            yield span, False


def _check(
    project: Project, statement: Statement, mention: Mention, is_module: bool
) -> Finding | None:
    top, _, rest = mention.text.partition(".")
    path = mention.text.replace(".", "/")
    homes = [home for home in project.places.ending(top) if home.count("/") < 3]
    if not homes or project.places.ending(path) or project.places.with_stem(path):
        return None
    stance = statement.stance(mention.start, mention.end, may_be_made=False)
    meant = f"{homes[0]}/{rest.replace('.', '/')}"
    former = next((p for p in (f"{meant}.py", meant) if project.history.fate(p)), None)
    # A package can offer any name, if its __init__.py has it.
    parent = project.text(f"{meant.rpartition('/')[0]}/__init__.py")
    if stance is Stance.SILENT or re.search(rf"\b{path.rpartition('/')[2]}\b", parent):
        return None
    is_offered = is_module and stance is Stance.ASSERTED and not is_placeholder(rest)
    is_package = bool(project.places.matching(f"{homes[0]}/*.py")) and len(homes) == 1
    if not former and not (is_offered and is_package and statement.claim.form is not Form.CODE):
        return None
    absence = Absence(former or f"{meant}.py", project.history.fate(former) if former else None)
    start, new = homes[0].removesuffix(top), absence.successor or ""
    swaps: tuple[Swap, ...] = ()
    if new.startswith(f"{homes[0]}/"):
        dotted = re.sub(r"(?:/__init__)?\.py$", "", new[len(start) :]).replace("/", ".")
        swaps = ((mention.start, mention.end, dotted),)
    return absences.finding(project, statement.claim, mention.text, absence, swaps, is_entry=False)
