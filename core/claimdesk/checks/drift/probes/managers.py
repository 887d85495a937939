"""A package manager that is not the one whose lock file the repository keeps."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from claimdesk.checks.drift.finding import MISLEADS, Finding, Probing, Swap
from claimdesk.checks.drift.manifests import own
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.shell import Command
from claimdesk.checks.drift.statement import Stance, Statement
from claimdesk.model import Passage


class Manager(NamedTuple):
    ecosystem: str
    locks: tuple[str, ...]
    declared: str
    """How a manifest names it."""
    install: str


MANAGERS = {
    "npm": Manager("js", ("package-lock.json", "npm-shrinkwrap.json"), '"npm@', "install"),
    "pnpm": Manager("js", ("pnpm-lock.yaml",), '"pnpm@', "install"),
    "yarn": Manager("js", ("yarn.lock",), '"yarn@', "install"),
    "bun": Manager("js", ("bun.lock", "bun.lockb"), '"bun@', "install"),
    "uv": Manager("python", ("uv.lock",), "[tool.uv", "sync"),
    "poetry": Manager("python", ("poetry.lock",), "[tool.poetry", "install"),
    "pdm": Manager("python", ("pdm.lock",), "[tool.pdm", "install"),
    "pipenv": Manager("python", ("Pipfile.lock", "Pipfile"), "[tool.pipenv", "install"),
}
# These also run code in projects that others manage.
_RUN_ANYWHERE = frozenset({"npm", "bun", "uv"})
_INSTALLS = frozenset({"install", "i", "ci", "add", "sync", "lock"})
_ASIDE = frozenset(
    "global dlx x tool pip venv create init publish pack view info link audit version".split()
)
_NAMED = re.compile(rf"(?<![a-z0-9_./@-])({'|'.join(MANAGERS)})(?![a-z0-9_/-]|\.[a-z])")
_AS_MANAGER = re.compile(
    r"package manag|dependenc(?:y|ies) manag|manage[sd]? (?:\w+ )?(?:dependenc|packages)|"
    r"(?:dependencies|packages) (?:\w+ ){0,3}(?:managed|installed)|包管理|依赖管理"
)
_REJECTED = re.compile(r"\b(?:not|never|instead of|rather than)(?: use)?[ `*]+$")
_OCCASION = re.compile(r"\b(?:during|when (?:\w+ ){1,2}runs?) `$")
_USING = re.compile(r"(?:\b(?:uses?|using|install (?:\w+ )?with)|使用)[ `*]*$")


class Use(NamedTuple):
    statement: Statement
    name: str
    start: int
    command: Command | None


def probe(page: Page) -> Probing:
    uses = list(_uses(page))
    if not uses:
        return
    kept = page.project.learn(_kept)
    wrong: list[tuple[Use, str]] = []
    for use in uses:
        ecosystem = MANAGERS[use.name].ecosystem
        rivals = [name for name in kept if MANAGERS[name].ecosystem == ecosystem]
        if rivals and use.name not in kept and not _is_one_of_several(page, use, rivals):
            near = [r for r in rivals if str(kept[r].path).startswith(page.directory)]
            wrong.append((use, (near or rivals)[0]))
    for name in {use.name for use, _ in wrong if _commits_to_it(page.project, use)}:
        if not _is_used_by_automation(page.project, name):
            yield from (
                _finding(page, use, right, kept) for use, right in wrong if use.name == name
            )


def _uses(page: Page) -> Iterator[Use]:
    commanded = set()
    for command in page.commands:
        commanded.add(command.statement)
        texts = command.texts
        is_aside = _ASIDE.intersection(texts[1:2]) or {"-g", "--global", "--version"}.intersection(
            texts
        )
        if _OCCASION.search(command.statement.lower, 0, command.words[0].start):
            continue
        if command.program in MANAGERS and not is_aside and command.stance is Stance.ASSERTED:
            yield Use(command.statement, command.program, command.words[0].start, command)
    for statement in page.statements:
        if statement.fenced or statement in commanded:
            continue
        for found in _NAMED.finditer(statement.lower):
            setting = " ".join([*statement.claim.lead[-1:], statement.text]).lower()
            is_used = _USING.search(statement.lower, 0, found.start()) and not re.match(
                r"[`*]* (?:scripts?|packages?|registry|runtime|to run|as)",
                statement.lower[found.end() :],
            )
            is_meant = is_used or _AS_MANAGER.search(setting)
            if is_meant and statement.stance(*found.span(), may_be_made=False) is Stance.ASSERTED:
                yield Use(statement, found[1], found.start(), None)


def _kept(project: Project) -> dict[str, Passage]:
    """The managers that the project keeps files for, each with the proof."""
    found: dict[str, Passage] = {}
    for name, manager in MANAGERS.items():
        for path in own(project, "package.json", "pyproject.toml")[:20]:
            if (at := project.text(path).find(manager.declared)) >= 0:
                found.setdefault(name, project.passage(path, at))
        for path in own(project, *manager.locks)[:1]:
            found[name] = Passage(title="Lock file", text=path, path=path)
    return found


def _is_one_of_several(page: Page, use: Use, rivals: list[str]) -> bool:
    """`npm install` beside `pnpm install` is a choice, or advice for the project's users."""
    claim = use.statement.claim
    near = [
        s.lower
        for s in page.statements
        if s.claim.block == claim.block and (s.fenced or s.claim.line == claim.line)
    ]
    is_conditional = any(lock.lower() in use.statement.lower for lock in MANAGERS[use.name].locks)
    return (is_conditional and bool(use.command)) or any(
        found[1] in rivals and not _REJECTED.search(text, 0, found.start())
        for text in near
        for found in _NAMED.finditer(text)
    )


def _commits_to_it(project: Project, use: Use) -> bool:
    """Whether this use would go wrong. If one does, the page's others go with it."""
    if use.command is None or use.name not in _RUN_ANYWHERE:
        return True
    operands = [word.text for word in use.command.operands()]
    was_kept = any(project.former_places.ending(lock) for lock in MANAGERS[use.name].locks)
    is_install = len(operands) == 1 and operands[0] in _INSTALLS
    return is_install or (was_kept and use.name == "npm" and not use.command.folder)


def _is_used_by_automation(project: Project, name: str) -> bool:
    """A lock file may be ignored, or not kept: then CI and the Makefile show what is used."""
    if any(project.tree.ignored(lock) for lock in MANAGERS[name].locks) and name != "npm":
        return True
    paths = [p for p in project.files if p.startswith(".github/workflows/")]
    paths += own(project, "Makefile", "justfile", "Dockerfile")[:20]
    installs = re.compile(rf"(?<![\w-]){name} (?:install|ci|sync)(?: --(?!global)[\w-]+)* *$", re.M)
    return any(installs.search(project.text(path)) for path in paths)


def _finding(page: Page, use: Use, right: str, kept: dict[str, Passage]) -> Finding:
    project, proof = page.project, kept[right]
    locks = MANAGERS[use.name].locks
    former = (p for lock in locks for p in project.former_places.ending(lock))
    deleted = next((f" {p} was deleted {project.history.removed[p]}." for p in former), "")
    is_only = sum(MANAGERS[name].ecosystem == MANAGERS[right].ecosystem for name in kept) == 1
    return Finding(
        claim=use.statement.claim,
        subject=use.statement.text[use.start : use.start + len(use.name)],
        truth=f"the project uses {right}",
        reason=f"{proof.path} belongs to {right}, and there is no {locks[0]}.{deleted}",
        cause=f"manager {use.name} {right}",
        weight=MISLEADS + 0.1,
        swaps=_translated(use, right) if is_only else (),
        passages=(proof,),
    )


def _translated(use: Use, right: str) -> tuple[Swap, ...]:
    """Only what means the same under both managers."""
    end = use.start + len(use.name)
    if use.command is None:
        is_described = re.match(
            r"[`*]* *(?:\((?!package manag)|v?\d|workspaces)", use.statement.text[end:]
        )
        names_both = right in _NAMED.findall(use.statement.lower)
        return () if is_described or names_both else ((use.start, end, right),)
    if not use.statement.fenced and re.search(rf"\b{use.name}\b", use.statement.prose):
        return ()  # its words would still speak of the old one
    words = use.command.texts[1:]
    if words in (["install"], ["i"], ["sync"]):
        return ((use.start, use.command.words[-1].end, f"{right} {MANAGERS[right].install}"),)
    is_python = MANAGERS[right].ecosystem == "python"
    if words[:1] == ["run"] and (is_python or len(words) == 2):
        return ((use.start, end, right),)
    if len(words) == 1 and not is_python and words[0] in ("test", "start", "dev", "build", "lint"):
        needs_run = right == "bun" or (right == "npm" and words[0] not in ("test", "start"))
        return ((use.start, end, right + " run" * needs_run),)
    return ()
