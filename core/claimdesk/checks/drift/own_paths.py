"""Whether a path that git never held is offered as one that the project has."""

import posixpath
import re

from claimdesk.checks.drift import absences, cues, excuses
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.references import EXTENSIONS, Reference
from claimdesk.checks.drift.roles import SOURCE, extension
from claimdesk.checks.drift.statement import Mark, Stance, Statement, is_placeholder

_BRIEF_PAGE = 60
_ROUTE = re.compile(r"\[|^\(")
_LOCATED = re.compile(r"(?:\b(?:in|see|at|from|edit|read|is|are|under|run)|在|见|于)\W*$")
_STATED = re.compile(r"\b(?:is|are|lives?|defined) (?:in|under)\W*$")
_CITED = re.compile(r"(?:\b(?:see|read|refer to|documented in)|见)\W*$")
# Tools look for these by name, so one that is pointed at is meant to be here.
_TOOL_FILE = re.compile(
    r"(?:docker-)?compose[.-]|requirements|Dockerfile|\.(?:eslint|prettier|babel|stylelint|nvm)rc|"
    r"\.(?:golangci|goreleaser|rubocop|pre-commit-config|editorconfig|flake8|gitlab-ci)|"
    r"(?:biome|turbo|tsconfig|nx|lerna|vercel)\.json|(?:ruff|rustfmt|clippy|pyproject)\.toml|"
    r"(?:pytest|tox|mypy)\.ini|setup\.cfg|application\.(?:properties|ya?ml)"
)


def is_meant(page: Page, reference: Reference, found: list[Reference]) -> bool:
    """`found` holds the page's paths that are there."""
    project, path, statement = page.project, reference.path, reference.statement
    if reference.stance is not Stance.ASSERTED or is_placeholder(path) or _ROUTE.search(path):
        return False
    if excuses.is_a_tools_own(project, path) or excuses.may_be_empty(project, path):
        return False
    if page.source.scope.task and _TOOL_FILE.match(path):  # a workflow for any kind of project
        return False
    if reference.loaded:
        return extension(path) in EXTENSIONS or path.partition("/")[0] in project.tree.folders
    if "*" in path or excuses.is_known_to_code(project, path):
        return False
    if cues.UNREAD_SCRIPT.search(statement.text) and extension(path) not in EXTENSIONS:
        return False  # it may well say where such a folder should go
    if _is_listed_with(page, reference, found):
        return True
    if statement.opens_with(reference.mention) and _entries_beside(statement, found) >= 2:
        # "reader/writer/critic.md" is three files.
        is_a_choice = path.count("/") > 1 and not project.places.ending(path.partition("/")[0])
        return (extension(path) in EXTENSIONS or reference.is_a_folder) and not is_a_choice
    return (_is_our_path if "/" in path else _is_our_name)(page, reference)


def _is_listed_with(page: Page, reference: Reference, found: list[Reference]) -> bool:
    """In a sentence's list whose other members are all there."""
    peers = {peer.start for peer in reference.statement.peers(reference.mention)}
    there = {r.mention.start for r in found if r.statement is reference.statement}
    is_ours = _is_code(page, reference) or reference.is_a_folder
    return bool(peers) and peers <= there and is_ours and not page.source.scope.task


def _entries_beside(statement: Statement, found: list[Reference]) -> int:
    place = statement.claim.headings, statement.claim.lead
    beside = (r for r in found if (r.statement.claim.headings, r.statement.claim.lead) == place)
    return sum(r.statement.opens_with(r.mention) for r in beside)


def _is_our_name(page: Page, reference: Reference) -> bool:
    path = reference.path
    if page.source.scope.task:
        return False
    if reference.is_a_folder or (path.isidentifier() and path.islower()):
        return _follows(_STATED, reference) and not path.startswith(".")
    is_cited = extension(path) == "md" and _follows(_CITED, reference)
    is_ours = (_is_code(page, reference) and path[0].isalpha()) or is_cited
    return bool(is_ours or _TOOL_FILE.match(path)) and is_pointed_at(reference)


def _is_our_path(page: Page, reference: Reference) -> bool:
    project, path, is_task = page.project, reference.path, bool(page.source.scope.task)
    folder = re.sub(r"^(?:\.\./|/)+", "", posixpath.dirname(path))
    is_anchored, is_stated = bool(project.places.ending(folder)), _follows(_STATED, reference)
    if extension(path) not in EXTENSIONS:
        is_marked = reference.mention.mark is not Mark.BARE and not is_task
        # `tools/list` and `docs/fix-typo` are as likely a method and a branch.
        is_a_folder = reference.is_a_folder or "/" in folder or reference.is_run
        is_a_folder = is_a_folder or (is_stated and folder in project.tree.folders)
        return is_anchored and is_marked and is_a_folder
    if is_anchored or is_task:
        return is_anchored
    is_code = _is_code(page, reference)
    if reference.is_run and is_code and not reference.folder:
        return True
    is_near = "/" in folder and project.places.ending(posixpath.dirname(folder))
    is_followed = is_stated or (extension(path) in ("md", "sh") and is_pointed_at(reference))
    is_legible = is_code and not cues.UNREAD_SCRIPT.search(reference.statement.text)
    is_brief = len(page.statements) <= _BRIEF_PAGE
    return bool(
        is_near or absences.namesake(project, path) or (is_brief and (is_legible or is_followed))
    )


def _is_code(page: Page, reference: Reference) -> bool:
    return extension(reference.path) in SOURCE & page.project.places.extensions


def _follows(words: re.Pattern[str], reference: Reference) -> bool:
    return bool(words.search(reference.statement.lower, 0, reference.mention.start))


def is_pointed_at(reference: Reference) -> bool:
    statement, mention = reference.statement, reference.mention
    is_run = statement.fenced or any(s.start < mention.start < s.end for s in statement.spans)
    return _follows(_LOCATED, reference) or is_run or statement.opens_with(mention)
