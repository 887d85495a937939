"""The paths that a page names, in prose, in links and in commands."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import OPAQUE, PAGES, SETTINGS, SOURCE, extension
from claimdesk.checks.drift.shell import Command
from claimdesk.checks.drift.statement import Mark, Mention, Stance, Statement

EXTENSIONS = (SOURCE | PAGES | SETTINGS | OPAQUE | {"example", "sample", "tmpl", "bat"}) - set(
    "a o env log map so db bin class sum m r".split()
)
_PATH = re.compile(r"[\w.@\[(*+/][\w.@\[\]()*+/$-]*")
_TAIL = re.compile(r"(?:::[\w:\[\]-]+|:L?\d+(?:[-:,]L?\d+)*|#.*|:[A-Za-z_]\w*(?:\(\))?)$")
_NOT_A_PATH = re.compile(
    r"\.\.\.|\d\.\.\d|/0\d-0\d$|//|/git(?:hub|lab)\.com/"
    r"|(?:^|/)\$|^[\w-]+(?:\.[\w-]+)*\.(?:com|org|io|dev|net|ai|app|in|rs|sh|co|cc|land)/"
    r"|^\.(?:\w{1,4}|(?:d|test|spec|stories|module)\.\w+)$|(?:^|/)(?-i:Node|Next|Vue|React)\.js$"
    r"|^(?:ctx|this|self|req|locals)\.\w+$|\w\.(?:md|json|toml|txt|ya?ml|sh|ps1|bat|py|tsx?|go|rb|cpp|h)/"
    r"|^(?:postgres|node|next|nuxt|vue|react|express|three|d3|chart|nest|ember|alpine|"
    r"solid|auth|day|p5|"
    r"nextauth|discord|pdf|highlight|moment|anime|fabric|video)\.js$",
    re.IGNORECASE,
)
_FILE_NAMES = frozenset({"Dockerfile", "Makefile", "Justfile", "Gemfile", "Rakefile", "Procfile"})
_DOTFILE = re.compile(r"\.[a-z-]+(?:rc|rules|config|version|ignore)")
_PRODUCT = re.compile(r"[A-Z][A-Za-z\d]+\.js|[a-z-]+\.cpp")
_A_FOLDER = re.compile(r"` (?:directory|folder)\b")
# But not a PHP namespace.
_ON_WINDOWS = re.compile(r"(?!(?:[A-Z]\w*\\)+[A-Z]\w*$)[\w.-]{2,}(?:\\[\w.-]{2,})+")
_RUNNABLE = re.compile(r"^\.|\.\w+$|(?:^|/)(?:bin|scripts?|tools)/")
_KIRO = re.compile(r"#\[\[file:([^\]]{1,300})\]\]")
# Their operands are files that must be there.
_READERS = frozenset(
    """. bash bun cat deno go jest mypy node php pytest python python3 ruby ruff sh source streamlit
    ts-node tsx vitest rspec dotnet chmod less head tail zsh pwsh""".split()
)
_LAUNCHERS = frozenset("npx pnpm poetry uv uvx bundle pipenv pdm yarn bunx npm run exec".split())
_READING_OPTIONS = frozenset(
    "-r -f -c --config --file --project --requirement --manifest-path --env-file".split()
)
_WRITING_OPTIONS = frozenset("-o -O > >> --out --output --outdir --outfile --out-dir".split())


class Reference(NamedTuple):
    statement: Statement
    mention: Mention
    """The path as written, without any scheme, line number or anchor."""
    stance: Stance
    loaded: bool = False
    """A link or an import: a tool follows it, so it is no figure of speech."""
    folder: str | None = None
    """Where the page says that it starts."""
    is_run: bool = False
    """A command fails without it."""

    @property
    def path(self) -> str:
        written = self.mention.text.replace("\\", "/")
        written = unquote(written) if self.mention.mark is Mark.LINK else written
        return re.sub(r"^(?:\./|@/)+", "", written).rstrip("/")

    @property
    def is_a_folder(self) -> bool:
        return self.mention.text.endswith("/")


def references(page: Page) -> Iterator[Reference]:
    for statement in page.statements:
        for found in _KIRO.finditer(statement.text) if "#[[" in statement.text else ():
            mention = Mention(_TAIL.sub("", found[1]), found.start(1), Mark.LINK)
            yield Reference(statement, mention, statement.stance_on(mention), True, "")
        for mention in statement.mentions:
            if reference := _in_prose(statement, _without_module(page, mention)):
                yield reference
    for command in page.commands:
        yield from _in_command(command)


def _without_module(page: Page, mention: Mention) -> Mention:
    """The import path of one of our Go packages ends in its folder."""
    for module in page.project.learn(_go_modules) if "/" in mention.text else ():
        if mention.text.startswith(f"{module}/") and mention.mark is Mark.CODE:
            cut = len(module) + 1
            return Mention(mention.text[cut:], mention.start + cut, mention.mark)
    return mention


def _go_modules(project: Project) -> list[str]:
    return re.findall(r"^module (\S+)", project.text("go.mod"), re.MULTILINE)


def _in_prose(statement: Statement, written: Mention) -> Reference | None:
    text, start, mark = written
    is_link, folder = mark is Mark.LINK, None
    is_import = mark is Mark.BARE and text.startswith("@") and not text.startswith("@/")
    if is_link and text.startswith("mdc:"):
        text, start, folder = text[4:], start + 4, ""
    elif is_import or (mark is Mark.CODE and text.startswith("@.")):
        text, start = text[1:], start + 1
    text = _TAIL.sub("", text.partition("?")[0] if is_link else text)
    mention = Mention(text, start, mark)
    if mark is Mark.CODE and text.isidentifier() and _A_FOLDER.match(statement.lower, written.end):
        return Reference(statement, mention, statement.stance_on(written))
    if not looks_like_a_path(unquote(text).replace(" ", "_") if is_link else text):
        return None
    is_plain = mark is Mark.BARE and extension(text) not in EXTENSIONS
    if is_plain and is_import:
        return None
    stance = statement.stance_on(written)
    # Most often two words, as in "read/write", or a library, as in "Passport.js".
    if (is_plain and not text.endswith("/")) or (
        mark is not Mark.CODE and _PRODUCT.fullmatch(text)
    ):
        stance = min(stance, Stance.TENTATIVE)
    return Reference(statement, mention, stance, is_link or is_import, folder)


def _in_command(command: Command) -> Iterator[Reference]:
    words = list(command.words)
    while len(words) > 1 and words[0].text in _LAUNCHERS:
        del words[0]
    program = words[0].text
    for earlier, word in zip(["", *(w.text for w in words)], words, strict=False):
        mention = word._replace(text=_TAIL.sub("", word.text).removesuffix("/..."))
        if earlier in _WRITING_OPTIONS or not looks_like_a_path(mention.text):
            continue
        if not earlier and not _RUNNABLE.search(mention.text):  # a name with spaces in it
            continue
        is_read = (
            not earlier
            or (program in _READERS and not earlier.startswith("--") and _is_first(words, word))
            or (earlier in _READING_OPTIONS and program not in ("rm", "cp", "tail", "test", "["))
            or (earlier == program == "cp")
        )
        if is_read or program not in ("rm", "mkdir", "touch", "cp", "mv", "git", "echo", "curl"):
            stance = min(command.stance_on_files, Stance.ASSERTED if is_read else Stance.TENTATIVE)
            yield Reference(command.statement, mention, stance, False, command.folder, is_read)


def _is_first(words: list[Mention], word: Mention) -> bool:
    """What follows a script is its own business."""
    given = (w for flag, w in pairwise(words) if flag.text not in _WRITING_OPTIONS)
    return not any(looks_like_a_path(w.text) for w in given if w.start < word.start)


def looks_like_a_path(text: str) -> bool:
    text = text.replace("\\", "/") if _ON_WINDOWS.fullmatch(text) else text
    is_a_file = extension(text) in EXTENSIONS or text in _FILE_NAMES or _DOTFILE.fullmatch(text)
    if "/" not in text and not is_a_file:
        return False
    return bool(
        _PATH.fullmatch(text)
        and not _NOT_A_PATH.search(text)
        and re.search(r"\w", text)
        and text.count("(") == text.count(")")
        and text.count("[") == text.count("]")
        and not text.endswith(")")
    )
