"""Subcommands and flags that the project's own programs do not take."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from claimdesk.checks.drift.definitions import line_around
from claimdesk.checks.drift.finding import MISLEADS, Finding, Probing, Search, SearchPast
from claimdesk.checks.drift.manifests import own, parsed, table
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import SOURCE, Role, extension, in_comment, role_of
from claimdesk.checks.drift.shell import Command
from claimdesk.checks.drift.statement import Mention, Stance, Statement, folded, is_placeholder
from claimdesk.checks.drift.traces import gone

_FLAG = re.compile(r"--[a-z][a-z0-9-]+")
_SUBCOMMAND = re.compile(r"[a-z][a-z-]*[a-z]")
_LAUNCHERS = frozenset("bash bun node npx poetry python python3 run sh tsx uv uvx -m".split())
_BUILT_IN = frozenset(
    "--help --version --install-completion --show-completion help completion command".split()
)
_PARSES_FLAGS = re.compile(
    r"add_argument\(|\.option\(|typer\.Option|[fF]lags?(?:\(\))?\.[A-Z]\w+\(|#\[(?:arg|clap)\("
)
_HAS_SUBCOMMANDS = re.compile(r"add_parser\(|\.command\(|AddCommand\(|\bSubcommand\b")
# A plain word counts only where it is quoted, dashed or declared.
_DECLARES = re.compile(r"(?:[\"'`/|(]|--|--no-|def |pub |[(,] |^\s*)$")
_PASSES_ON = re.compile(r"parse_known_args|allowUnknownOption|ignore_unknown_options|\$[@*]")
_PARSER_WORDS = ("add_argument", "option", "flag", "flags", "clap", "add_parser", "command",
                 "AddCommand", "Subcommand")  # fmt: skip
_SPOKEN_OF = re.compile(r"\b(?:flags?|options?|pass|cli)\b|参数|选项")


class Use(NamedTuple):
    statement: Statement
    word: Mention
    program: str | None
    """The command as far as the word, if there is one."""
    script: str | None = None


def probe(page: Page) -> Probing:
    project = page.project
    uses = [use for command in page.commands for use in _in_command(project, command)]
    uses += [
        Use(statement, span._replace(text=found[0]), None)
        for statement in page.statements
        for span in statement.spans
        if (found := _FLAG.match(span.text))
    ]
    uses = [use for use in uses if use.word.text not in _BUILT_IN]
    if not uses:
        return
    yield Search(
        [*_PARSER_WORDS, *(w for use in uses for w in (use.word.text, _bare(use.word.text)))]
    )
    missing = [
        use
        for use in uses
        if use.statement.stance(use.word.start, use.word.end, may_be_made=False) is Stance.ASSERTED
        and not _is_taken(project, use.word.text)
    ]
    yield SearchPast([(u.word.text, u.statement.claim) for u in missing if u.word.text[0] == "-"])
    for use in missing:
        if trace := project.past.traces.get(use.word.text) if use.word.text[0] == "-" else None:
            is_entry = use.statement.opens_with(use.word)
            yield gone(use.statement, use.word, use.word.text, trace, is_entry)
        elif not is_placeholder(use.word.text) and (parser := _parser(page, use)):
            yield _unknown(use, parser)


def _bare(word: str) -> str:
    return word.removeprefix("--no-").lstrip("-")


def _own_programs(project: Project) -> set[str]:
    names: set[str] = set()
    for path in own(project, "package.json"):
        manifest = parsed(project, path)
        names.update(table(manifest, "bin"))
        if isinstance(manifest.get("bin"), str):
            names.add(str(manifest.get("name")).rpartition("/")[2])
    for manifest in (parsed(project, path) for path in own(project, "pyproject.toml")):
        names.update(table(manifest, "project", "scripts"))
        names.update(table(manifest, "tool", "poetry", "scripts"))
    for path in own(project, "Cargo.toml"):
        if project.tree.exists(path.replace("Cargo.toml", "src/main.rs")):
            names.add(str(table(parsed(project, path), "package").get("name")))
    names.update(p.split("/")[-2] for p in own(project, "main.go", "__main__.py") if "/" in p)
    if project.named("main.go"):
        modules = (project.text(path) for path in own(project, "go.mod")[:1])
        names.update(n for text in modules for n in re.findall(r"^module \S+/(\S+)", text, re.M))
    return names - {"test", "docker", "git", "make", "go", "node", "task"}


def _in_command(project: Project, command: Command) -> Iterator[Use]:
    words = list(command.words)
    while len(words) > 1 and words[0].text in _LAUNCHERS:
        del words[0]
    if command.texts[:2] == ["cargo", "run"] and "--" in command.texts:
        named = command.option("--bin", "-p", "--example")
        programs = sorted(project.learn(_own_programs))
        if name := named or (len(programs) == 1 and programs[0]):
            at = command.texts.index("--")
            words = [command.words[at]._replace(text=name), *command.words[at + 1 :]]
    first = words[0].text.removeprefix("./")
    script = next(iter(project.named(first)), None) if extension(first) in SOURCE else None
    if not script and first.rpartition("/")[2] not in project.learn(_own_programs):
        return
    for at, word in enumerate(words[1:]):
        if word.text == "--":
            return
        if flag := _FLAG.match(word.text):
            yield Use(command.statement, word._replace(text=flag[0]), first, script)
        elif at == 0 and _SUBCOMMAND.fullmatch(word.text):
            yield Use(command.statement, word, first, script)


def _is_taken(project: Project, word: str) -> bool:
    """Parsers derive `--dry-run` from `dry_run` or `DryRun`, so any spelling in code will do."""
    bare = _bare(word)
    if project.places.with_stem(bare) or project.places.with_stem(bare.replace("-", "_")):
        return True
    pattern = re.compile("[-_]?".join(bare.split("-")) + "(?![a-z])")
    for path in sorted({*project.holders(bare), *project.holders(word)}, key=role_of, reverse=True):
        text = project.text(path)
        if role_of(path) is not Role.PRODUCT and not _PARSES_FLAGS.search(text):
            continue
        for found in pattern.finditer(folded(text)):
            before, _ = line_around(text, *found.span())
            is_declared = "-" in bare or _DECLARES.search(before[-12:])
            if is_declared and ("docopt" in text or not in_comment(path, text, found.start())):
                return True
    return False


def _parser(page: Page, use: Use) -> str | None:
    """The file that would take the word, if anything did."""
    project, statement = page.project, use.statement
    sign = _PARSES_FLAGS if use.word.text[0] == "-" else _HAS_SUBCOMMANDS
    if use.script:
        text = project.text(use.script)
        return use.script if sign.search(text) and not _PASSES_ON.search(text) else None
    if not use.program:
        others = [span for span in statement.spans if not span.text.startswith("-")]
        is_alone = all(span.text in project.learn(_own_programs) for span in others)
        names_a_tool = re.search(
            r"\b(?:git|npm|pip|docker|pytest|cargo|ruff|uv)\b", statement.prose
        )
        if (
            not (project.is_small and is_alone and _SPOKEN_OF.search(statement.prose))
            or names_a_tool
        ):
            return None
    holders = {path for word in _PARSER_WORDS for path in project.holders(word)}
    product = sorted(p for p in holders if role_of(p) is Role.PRODUCT and extension(p) in SOURCE)
    product.sort(key=lambda path: not re.search(r"cli|cmd|main|command", path))
    return next((path for path in product[:200] if sign.search(project.text(path))), None)


def _unknown(use: Use, parser: str) -> Finding:
    word = use.word.text
    kind = "flag" if word[0] == "-" else "subcommand"
    return Finding(
        claim=use.statement.claim,
        subject=word if kind == "flag" else f"{use.program} {word}",
        truth=f"{use.program or 'the program'} has no {kind} {word}",
        reason=f"The project declares its {kind}s in code such as {parser}, and no code, "
        f"comments and tests aside, declares {word} in any spelling.",
        cause=f"name {word}",
        weight=MISLEADS,
    )
