"""Paths, links and imports that lead nowhere."""

import posixpath
import re
from contextlib import suppress
from dataclasses import replace

from claimdesk.checks.drift import absences, excuses, own_paths, respelling
from claimdesk.checks.drift.absences import Absence
from claimdesk.checks.drift.finding import Finding, Probing, Search
from claimdesk.checks.drift.manifests import folder_of
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.references import EXTENSIONS, Reference, references
from claimdesk.checks.drift.roles import SOURCE, extension, is_common
from claimdesk.checks.drift.shell import is_one_command
from claimdesk.checks.drift.statement import Mark, Stance
from claimdesk.errors import Unreadable
from claimdesk.model import Form
from claimdesk.repo.tree import inside, parents
from claimdesk.sources.foreign import VENDORED

_MANY_MISSES = 8
_UPWARD = re.compile(r"(?<![\w./])\.\./([\w-]+)/")
_PARTS_OF_A_SKILL = frozenset({"assets", "references", "scripts"})


def probe(page: Page) -> Probing:
    named = list(references(page))
    tree = page.project.tree
    yield Search([posixpath.basename(r.path) for r in named if not tree.exists(r.path)])
    found: list[Reference] = []
    missing: list[Reference] = []
    for reference in named:
        (found if _is_there(page, reference) else missing).append(reference)
    told = {r.path for r in missing if r.stance is Stance.SILENT}
    missing = [r for r in missing if r.stance > Stance.SILENT and _may_be_ours(page, r)]
    dead = [(r, absence) for r in missing if (absence := _former(page, r))]
    guessed = [r for r in missing if all(r is not known for known, _ in dead)]
    guessed = [r for r in guessed if r.path not in told and own_paths.is_meant(page, r, found)]
    dead = [(r, absence) for r, absence in dead if not _is_made_locally(page, r)]
    guessed = [r for r in guessed if not _is_made_locally(page, r)]
    # A page whose paths mostly never existed is a template, or about another project.
    misses = len({reference.path for reference in guessed})
    if misses >= _MANY_MISSES and misses > len({r.path for r in found}) + len(dead):
        is_general = bool(page.source.scope.task) or misses >= 2 * _MANY_MISSES
        folders = tree.folders - {""}
        near = (r for r in guessed if r.loaded or posixpath.dirname(r.path) in folders)
        guessed = [] if is_general else list(near)
    in_full = {posixpath.basename(r.path): r.path for r in guessed if "/" in r.path}
    dead += [
        (r, Absence(in_full.get(r.path, r.path), None, absences.namesake(page.project, r.path)))
        for r in guessed
    ]
    partly_true = {reference.statement for reference in found}
    yield from (_finding(page, r, absence, r.statement in partly_true) for r, absence in dead)


def _places(page: Page, reference: Reference) -> list[str]:
    """What it would mean from each folder that it may start at."""
    bases = page.bases
    if reference.loaded and reference.folder is None:
        bases = (page.folder, *bases)
    elif reference.folder:
        bases = (*(posixpath.join(base, reference.folder) for base in bases), *bases)
    places = (inside(base, reference.path.lstrip("/")) for base in bases)
    return [place for place in dict.fromkeys(places) if place is not None]


def _is_there(page: Page, reference: Reference) -> bool:
    project, path = page.project, reference.path
    tree, places = project.tree, _places(page, reference)
    tail = re.sub(r"^(?:\.\./|/)+", "", path)
    if "*" in path:
        return bool(project.places.matching(tail))
    if any(tree.exists(place) or _is_beyond_a_link(page, place) for place in places):
        return True
    matches = project.places.ending(tail) or project.places.with_stem(tail)
    if not matches and path.endswith(".js") and "import" in reference.statement.prose:
        matches = project.places.with_stem(tail.removesuffix(".js"))  # as TypeScript spells it
    if not matches and (_is_a_member(page, tail) or _is_a_serial_number(page, tail)):
        return True
    if not matches or (reference.mention.mark is Mark.LINK and "/" in path):
        return bool(matches) and extension(path) not in EXTENSIONS
    return not _has_left(page, reference, places, matches)


def _is_a_member(page: Page, path: str) -> bool:
    """As in `utils/xml.save`: a module, and then a name that it holds."""
    module, _, name = path.rpartition(".")
    if "/" not in module or name in EXTENSIONS or not name.isidentifier():
        return False
    return any(name in page.project.text(found) for found in page.project.places.with_stem(module))


def _is_a_serial_number(page: Page, path: str) -> bool:
    """As `decisions/0001` stands for `decisions/0001-use-git.md`."""
    is_number = posixpath.basename(path).isdigit()
    return is_number and bool(page.project.places.matching(f"{path}-*"))


def _is_beyond_a_link(page: Page, place: str) -> bool:
    tree = page.project.tree
    if any(folder in tree.submodules for folder in parents(place)):
        return True
    with suppress(Unreadable):
        return bool(tree.links) and tree.exists(tree.follow(place))
    return True


def _has_left(page: Page, reference: Reference, places: list[str], matches: list[str]) -> bool:
    """Whether it once meant a file that has gone, though another's path ends the same way."""
    if reference.stance is not Stance.ASSERTED:
        return False
    claim, project = reference.statement.claim, page.project
    context = " ".join([*claim.headings, *claim.lead, claim.text, reference.folder or ""]).lower()
    is_only_a_specimen = all(VENDORED.intersection(match.split("/")) for match in matches)
    if "/" not in reference.mention.text and not is_only_a_specimen:
        is_general = not page.directory or page.directory.startswith(".")
        if is_general or any(f"{folder_of(p)}/".lower() in context for p in matches):
            return False
        if not reference.statement.opens_with(reference.mention):
            fate = project.history.fate(f"{page.directory}/{reference.path}")
            if not fate or not project.written_before(claim, fate.change):
                return False
        elif is_common(reference.path):
            return False
        return not any(p.startswith(f"{page.directory}/") or "/" not in p for p in matches)
    homes = (match.removesuffix(reference.path).rstrip("/").rpartition("/")[2] for match in matches)
    if any(home.lower() in context.replace(reference.path.lower(), "") for home in homes):
        return False
    fates = filter(None, map(project.history.fate, places))
    return any(project.written_before(claim, fate.change) for fate in fates)


def _may_be_ours(page: Page, reference: Reference) -> bool:
    """An absolute path is a route, or on some machine, unless it reads as one from our root."""
    path = reference.path
    if page.source.path.endswith("SKILL.md") and path in _PARTS_OF_A_SKILL:
        return False
    if path.startswith("/"):
        return path.split("/")[1] in page.project.tree.folders and extension(path) in EXTENSIONS
    leads = (found for lead in reference.statement.claim.lead for found in _UPWARD.findall(lead))
    beside = [*leads, *([] if reference.loaded else _UPWARD.findall(path))]
    return bool(_places(page, reference)) and not any(_is_a_neighbour(page, p) for p in beside)


def _is_a_neighbour(page: Page, folder: str) -> bool:
    """Whether `../folder` is another checkout beside this one."""
    project = page.project
    return not (
        page.directory or project.places.ending(folder) or project.former_places.ending(folder)
    )


def _is_made_locally(page: Page, reference: Reference) -> bool:
    path = reference.path.lstrip("/")
    return excuses.is_made_locally(page.project, path, _places(page, reference))


def _former(page: Page, reference: Reference) -> Absence | None:
    """The path in git's history that it meant."""
    project, path = page.project, reference.path
    former, places = project.former_places, _places(page, reference)
    is_short = "/" not in path and not reference.loaded
    if "*" in path:
        matches = former.matching(path) if re.match(r"[\w.-]+/", path) else []
    else:
        matches = [p for p in places if p in former.folders or p in project.history.removed]
        ending = [p for p in former.ending(path) if VENDORED.isdisjoint(p.split("/"))]
        if not ending and "/" in path and not extension(path):  # as an import spells it
            ending = former.with_stem(path)
        matches = matches or [p for p in ending if p.startswith(page.directory)] or ending
    fates = {p: fate for p in matches[:20] if (fate := project.history.fate(p))}
    if not fates or (is_short and is_common(path) and places[0] not in fates):
        return None
    meant = max(fates, key=lambda place: (place in places, fates[place].change.time))
    fate = fates[meant]
    # A glob may only say where a rule would apply, or what a script makes.
    is_emptied = "*" in path and not fate.successor
    if is_emptied and (page.source.scope.task or project.places.ending(_fixed_folder(path))):
        return None
    is_words = reference.mention.mark is Mark.BARE and not re.search(
        r"\.|/$", reference.mention.text
    )
    if is_words and meant not in places:
        return None
    is_loose = meant not in places and (is_short or not meant.startswith(page.directory))
    if is_loose and extension(path) not in {"", *SOURCE}:
        # A name that several folders had, or that a workflow gives, is a kind of file.
        is_a_kind = is_short and (len(fates) > 1 or page.source.scope.task)
        if is_a_kind or not own_paths.is_pointed_at(reference):
            return None
    is_doubtful = reference.stance is Stance.TENTATIVE or is_loose
    if is_doubtful and not project.written_before(reference.statement.claim, fate.change):
        return None
    may_be_written = "." in posixpath.basename(path) and not reference.loaded
    if may_be_written and excuses.is_known_to_code(project, path):
        return None
    return Absence(meant, fate, None if fate.successor else absences.namesake(project, meant))


def _fixed_folder(glob: str) -> str:
    return glob.partition("*")[0].rpartition("/")[0]


def _finding(page: Page, reference: Reference, absence: Absence, is_partly_true: bool) -> Finding:
    statement, mention = reference.statement, reference.mention
    swaps = respelling.swaps(page, reference, absence)
    is_entry = statement.opens_with(mention)
    if statement.claim.form is Form.COMMAND:
        is_entry = is_one_command(statement) and not is_partly_true
    found = absences.finding(
        page.project, statement.claim, mention.text, absence, swaps, is_entry=is_entry
    )
    if swaps and absence.fate and "*" in reference.path:
        return replace(found, truth=f"moved to {swaps[0][2]} {absence.fate.change}")
    return found
