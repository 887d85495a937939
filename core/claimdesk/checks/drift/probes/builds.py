"""Commands for a build tool that the project has no file for."""

from claimdesk.checks.drift.finding import BREAKS, LIKELY, Finding, Probing
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.roles import SOURCE
from claimdesk.checks.drift.shell import Command
from claimdesk.checks.drift.statement import Stance

_JS = ("package.json", "package.yaml", "deno.json")
# By how a command begins. The first file is the usual one; any of the others would do or make it.
NEEDS = {
    "make": ("Makefile", "makefile", "GNUmakefile", "Makefile.am", "Makefile.in", "CMakeLists.txt"),
    "just": ("justfile", "Justfile", ".justfile"),
    "npm run": _JS,
    "npm test": _JS,
    "pnpm run": _JS,
    "pnpm test": _JS,
    "cargo build": ("Cargo.toml",),
    "cargo test": ("Cargo.toml",),
    "mvn": ("pom.xml",),
    "./mvnw": ("mvnw",),
    "./gradlew": ("gradlew",),
    "nox": ("noxfile.py",),
    "tox": ("tox.ini", "tox.toml", "pyproject.toml", "setup.cfg"),
    "bundle exec": ("Gemfile", "gems.rb"),
}


def probe(page: Page) -> Probing:
    project = page.project
    if page.source.scope.task or project.tree.submodules or not page.commands:
        return
    for command in page.commands if SOURCE & project.places.extensions else ():
        files = NEEDS.get(" ".join(command.texts[:2])) or NEEDS.get(command.program)
        if not files or project.named(*files) or not _is_for_this_project(page, command):
            continue
        former = next((p for name in files for p in project.former_places.ending(name)), None)
        change = project.history.removed.get(former or "")
        if not project.tree.ignored(files[0]):
            yield Finding(
                claim=command.statement.claim,
                subject=command.up_to(command.words[-1]),
                truth=f"{former} was deleted {change}" if change else f"there is no {files[0]}",
                reason=f"{command.program} needs a {files[0]}, and the repository has none.",
                cause=f"needs {files[0]}",
                weight=BREAKS if change else LIKELY,
            )


def _is_for_this_project(page: Page, command: Command) -> bool:
    """Not one of a list of commands for each kind of project."""
    others = (other for other in page.commands if other.program != command.program)
    block = command.statement.claim.headings
    is_listed = any(
        other.statement.claim.headings == block
        and other.texts[1:2] == ["test"] == command.texts[1:2]
        for other in others
    )
    is_here = not command.folder and not command.option("-C", "-f", "--prefix")
    is_meant = command.stance is Stance.ASSERTED and not page.warns_in(command.statement)
    return is_here and is_meant and not is_listed
