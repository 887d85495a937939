"""Targets of make, just and task that their files do not define."""

import re
from typing import NamedTuple

from claimdesk.checks.drift.finding import BREAKS, Finding, Probing
from claimdesk.checks.drift.manifests import folder_of, own
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.shell import Command
from claimdesk.checks.drift.statement import Mention, Stance
from claimdesk.checks.drift.successors import listed, successor
from claimdesk.repo.tree import inside


class Tool(NamedTuple):
    files: tuple[str, ...]
    definition: re.Pattern[str]
    """Its first group holds the names that a line defines."""
    include: re.Pattern[str]
    folder_options: tuple[str, ...]
    takes_many: bool = True


TOOLS = {
    "make": Tool(
        ("GNUmakefile", "makefile", "Makefile"),
        re.compile(r"^(?!\t|\.PHONY|#)([^:=#\n]{1,500}):(?![:]?=)", re.MULTILINE),
        re.compile(r"^ *[-s]?include +(.+)", re.MULTILINE),
        ("-C", "--directory"),
    ),
    "just": Tool(
        ("justfile", "Justfile", ".justfile"),
        re.compile(r"^(?:alias |mod\?? |@)?([\w-]+)(?=[^\n]*:|\s*$| ['\"])", re.MULTILINE),
        re.compile(r"^import\?? +['\"](.+)['\"]", re.MULTILINE),
        ("-d", "--working-directory"),
        takes_many=False,
    ),
    "task": Tool(
        ("Taskfile.yml", "Taskfile.yaml", "taskfile.yml", "taskfile.yaml"),
        re.compile(r"^ {2,8}(?:aliases: *\[|- )?['\"]?([\w:*, -]+?)['\"]?(?::(?= |$)|\]|$)", re.M),
        re.compile(r"^ +(flatten): true", re.MULTILINE),
        ("-d", "--dir"),
    ),
}
_TARGET = re.compile(r"[A-Za-z][\w:-]*")
_STAND_INS = frozenset("target targets recipe command commands name task it sure the a".split())
# Such a Makefile hands every target on to another.
_TAKES_ANY = re.compile(r"^\$.*MAKECMDGOALS\).*:(?!=)|^\.DEFAULT *:", re.MULTILINE)
_OTHER_FILE = ("-f", "--file", "--justfile", "-t", "--taskfile")
_MAX_INCLUDES = 30


def probe(page: Page) -> Probing:
    for command in page.commands:
        tool = TOOLS.get(command.program)
        if not tool or command.option(*_OTHER_FILE) or command.stance is Stance.SILENT:
            continue
        files = _files(page, command, tool)
        defined = [_defined(page.project, path, tool) for path in files]
        if not files or None in defined:
            continue
        names = {name for some in defined for name in some or ()}
        words = _operands(command, tool)
        if command.statement.fenced or len(words) <= 2:  # a longer span is a sentence
            for word in words[: None if tool.takes_many else 1]:
                if _is_undefined(word.text, names) and not page.project.places.with_stem(word.text):
                    former = _recipes(
                        page.project.as_written(command.statement.claim, files[0]), tool
                    )
                    if command.stance is Stance.ASSERTED or word.text in former:
                        yield _finding(page.project, command, word, files[0], former)


def _operands(command: Command, tool: Tool) -> list[Mention]:
    operands = command.operands(frozenset({*tool.folder_options, "-j"}))
    return [word for word in operands if "=" not in word.text]


def _recipes(text: str, tool: Tool) -> dict[str, str]:
    """Each name in one file, with the lines that are indented below it."""
    found: dict[str, str] = {}
    for line in tool.definition.finditer(text):
        indent = line[0][: len(line[0]) - len(line[0].lstrip(" "))]
        body = re.compile(rf".*((?:\n{indent}[ \t].*)*)").match(text, line.end())
        found |= dict.fromkeys(line[1].split(), body[1] if body else "")
    return found


def _files(page: Page, command: Command, tool: Tool) -> list[str]:
    """Those that the command may mean, the likeliest first."""
    every = own(page.project, *tool.files)
    if folder := command.option(*tool.folder_options) or command.folder:
        places = [inside(base, folder) for base in page.bases]
        return [path for path in every if folder_of(path) in places]
    near = [path for base in page.bases for path in every if folder_of(path) == base]
    return near and list(dict.fromkeys(near + every))


def _defined(project: Project, path: str, tool: Tool) -> dict[str, tuple[str, int]] | None:
    """Each name with its place. None if the file does not show them all."""
    found: dict[str, tuple[str, int]] = {}
    waiting = [path]
    for current in waiting:
        text = project.text(current)
        if _TAKES_ANY.search(text):
            return None
        for line in tool.definition.finditer(text):
            found |= dict.fromkeys(re.split(r"[\s,]+", line[1].strip()), (current, line.start()))
        for name in (n for line in tool.include.findall(text) for n in line.split()):
            included = inside(folder_of(path), name) or ""
            matches = project.places.matching(included) if "*" in name else project.named(included)
            if len(waiting) > _MAX_INCLUDES or not (matches or ".env" in name):
                return None
            waiting += [match for match in matches if match not in waiting]
    return found


def _is_undefined(target: str, names: set[str]) -> bool:
    if not _TARGET.fullmatch(target) or target in _STAND_INS:
        return False
    if target in names or (":" in target and target.partition(":")[0] in names):
        return False
    # `test-%` and `build-$(OS)` stand for many; `$(OBJECTS)` alone is taken for files.
    open_ended = [re.split(r"\$[({][^)}]*[)}]|[%*]", name) for name in names]
    return "%" not in names and not any(
        len(parts) > 1 and any(parts) and target.startswith(parts[0]) and target.endswith(parts[-1])
        for parts in open_ended
    )


def _finding(
    project: Project, command: Command, word: Mention, path: str, former: dict[str, str]
) -> Finding:
    tool = TOOLS[command.program]
    known = _defined(project, path, tool) or {}
    names = [name for name in known if _TARGET.fullmatch(name)]
    recipes = _recipes(project.text(path), tool)
    certain, nearest, told = successor(word.text, former, {n: recipes.get(n) for n in names})
    is_alone = not tool.takes_many or len(_operands(command, tool)) == 1
    return Finding(
        claim=command.statement.claim,
        subject=command.up_to(word),
        truth=f"{path} has no target {word.text}{told}",
        reason=f"{path} defines {listed(names) or 'no targets'}, and not {word.text}.",
        cause=f"target {path} {word.text}",
        weight=BREAKS,
        is_proven=word.text in former,
        changed=path if word.text in former else None,
        lost=f"{word.text}:",
        void=command.is_entry and is_alone and word.text in former and not nearest,
        swaps=((word.start, word.end, certain),) if certain else (),
        passages=(project.passage(*known[nearest]),) if nearest else (),
    )
