"""Package scripts that no package.json defines."""

import json
import re
from contextlib import suppress

from claimdesk.checks.drift import runners
from claimdesk.checks.drift.finding import BREAKS, Finding, Probing
from claimdesk.checks.drift.manifests import folder_of, own, parsed, table
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.shell import Command
from claimdesk.checks.drift.statement import Mention, Stance
from claimdesk.checks.drift.successors import listed, successor
from claimdesk.model import Passage
from claimdesk.repo.tree import inside

_NAME = re.compile(r"[A-Za-z][\w:-]*\w")
_STAND_INS = frozenset("script script-name command cmd name task xxx scripts commands".split())


def probe(page: Page) -> Probing:
    for command in page.commands:
        if command.program in runners.RUNNERS and (finding := _check(page, command)):
            yield finding


def _check(page: Page, command: Command) -> Finding | None:
    runner = runners.RUNNERS[command.program]
    selectors = set(runners.SELECTORS) - ({"-w"} if command.program == "pnpm" else set())
    operands = command.operands(frozenset(selectors))
    selected = command.option(*selectors)
    if len(operands) > 2 and operands[0].text == "workspace":
        selected, operands = operands[1].text, operands[2:]
    explicit = bool(operands) and operands[0].text in runners.RUN
    word = next(iter(operands[explicit:]), None)
    if not word or not _NAME.fullmatch(word.text) or word.text in _STAND_INS:
        return None
    if not explicit and (word.text in runner.builtins or word.text == "workspace"):
        return None
    manifests = _manifests(page, command, selected)
    if not manifests or command.stance is Stance.SILENT:
        return None
    name = word.text if explicit else runners.NPM_SHORTCUTS.get(word.text, word.text)
    lacks_run = command.program == "npm" and not explicit and name not in runners.NPM_SHORTCUTS
    if any(name in _scripts(page, path) for path in manifests):
        is_wrong = lacks_run and command.stance is Stance.ASSERTED
        return _without_run(page, command, word, manifests[0]) if is_wrong else None
    if runner.runs_binaries and _is_a_program(page, name):
        return None
    former = _scripts_as_written(page, command, manifests[0])
    if command.stance is not Stance.ASSERTED and name not in former:
        return None
    return _undefined(page, command, word, manifests[0], lacks_run, former)


def _scripts_as_written(page: Page, command: Command, path: str) -> dict[str, object]:
    with suppress(ValueError, RecursionError):
        return table(json.loads(page.project.as_written(command.statement.claim, path)), "scripts")
    return {}


def _scripts(page: Page, path: str) -> dict[str, object]:
    return table(parsed(page.project, path), "scripts")


def _manifests(page: Page, command: Command, selected: str | None) -> list[str]:
    """Those that the command may mean, the likeliest first. None if it cannot be told."""
    project = page.project
    every = own(project, "package.json")
    if not all(parsed(project, path) for path in every[:1]):
        return []
    by_folder = {folder_of(path): path for path in every}
    names = {path: f"/{parsed(project, path).get('name')}" for path in every if selected}
    if named := [path for path, name in names.items() if name.endswith(f"/{selected}")]:
        return named
    folder = selected or command.folder
    if folder and runners.EVERYWHERE.isdisjoint(command.texts):
        wanted = (inside(base, folder) for base in page.bases)
        if found := [by_folder[place] for place in wanted if place in by_folder]:
            return found
        if not selected:
            return []
    near = [by_folder[base] for base in page.bases if base in by_folder]
    if not near and not selected and page.source.scope.task:  # a workflow for any project
        return []
    return list(dict.fromkeys(near + every))


def _is_a_program(page: Page, name: str) -> bool:
    kinds = ("dependencies", "devDependencies", "bin")
    manifests = [parsed(page.project, path) for path in own(page.project, "package.json")]
    packages = (p for manifest in manifests for kind in kinds for p in table(manifest, kind))
    return name in runners.BINARIES or any(
        name in (package, *re.split(r"[@/]", package.removesuffix("-cli"))) for package in packages
    )


def _without_run(page: Page, command: Command, word: Mention, manifest: str) -> Finding:
    is_here = word.text in _scripts(page, manifest)
    return Finding(
        claim=command.statement.claim,
        subject=command.up_to(word),
        truth=f"npm has no {word.text} command; a script needs npm run",
        reason=f"npm runs only test, start, stop and restart without `run`, so this fails. "
        f"{manifest} has {'the' if is_here else 'no'} script {word.text}.",
        cause=f"npm run {word.text}",
        is_proven=True,
        weight=BREAKS,
        swaps=((word.start, word.start, "run "),) if is_here else (),
        passages=_passage(page, manifest, word.text if is_here else "scripts"),
    )


def _undefined(
    page: Page,
    command: Command,
    word: Mention,
    manifest: str,
    lacks_run: bool,
    former: dict[str, object],
) -> Finding:
    scripts = _scripts(page, manifest)
    certain, nearest, told = successor(word.text, former, scripts)
    return Finding(
        claim=command.statement.claim,
        subject=command.up_to(word),
        truth=f"{manifest} has no script {word.text}{told}",
        reason=f"{manifest} defines {listed(list(scripts)) or 'no scripts'}, and not {word.text}.",
        cause=f"script {manifest} {word.text}",
        is_proven=word.text in former,
        changed=manifest,
        lost=f'"{word.text}":',
        void=command.is_entry and word.text in former and not nearest,
        weight=BREAKS,
        swaps=((word.start, word.end, "run " * lacks_run + certain),) if certain else (),
        passages=_passage(page, manifest, nearest or "scripts"),
    )


def _passage(page: Page, manifest: str, key: str) -> tuple[Passage, ...]:
    text = page.project.text(manifest)
    with suppress(ValueError):
        return (page.project.passage(manifest, text.index(f'"{key}"', text.index('"scripts"'))),)
    return ()
