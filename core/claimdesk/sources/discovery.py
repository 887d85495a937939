"""Which files hold claims, and in which channel."""

import json
import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from claimdesk.config import Config
from claimdesk.errors import Unreadable
from claimdesk.model import Channel, Notice
from claimdesk.model.globs import matches
from claimdesk.repo.tree import Tree, inside
from claimdesk.sources import front_matter
from claimdesk.sources.context_files import LOCATIONS, TOOL_FOLDERS, WORKSPACE_FILES, Loaded, locate
from claimdesk.sources.foreign import project_of
from claimdesk.sources.wiki.roots import wiki_roots

MEMORY_FILES = frozenset({"MEMORY.md", "USER.md"})
MEMORY_FOLDERS = frozenset({"memory", "memories", "memory-bank", "memory_bank", ".memory"})
WIKI_FOLDERS = frozenset({"wiki", "openwiki"})
# Under these, `memory/` is a feature of the product or a chapter of its manual.
PRODUCT_FOLDERS = frozenset(
    "app content crates doc docs documentation examples internal lib libs packages pkg plugins "
    "skills src test tests website".split()
)
WIKI_LISTINGS = frozenset({"index.md", "log.md", "handoff.md", "instructions.md", "_plan.md"})
WIKI_SPECIMENS = frozenset({"templates", "_templates", ".trash", ".obsidian"})
PROSE_SUFFIXES = (".md", ".markdown", ".mdc", ".mdx", ".txt")
_CODE_SUFFIXES = tuple(".c .cpp .cs .go .h .java .js .kt .php .py .rb .rs .swift .ts .tsx".split())
_MARKDOWN = (".md", ".markdown")


class Name(NamedTuple):
    """A name under which a file is loaded. Through symlinks, a file can have several."""

    rank: int
    path: str
    channel: Channel
    directory: str
    loaded: Loaded = Loaded.ALWAYS
    project: str = ""


class Discovery:
    def __init__(self, tree: Tree, config: Config) -> None:
        self._tree = tree
        sources = config.table("sources", *Channel, "ignore")
        self._added = {c: globs for c in Channel if (globs := sources.globs(c))}
        self._ignore = sources.globs("ignore")
        named = {glob.partition("/")[0] for globs in self._added.values() for glob in globs}
        folders = TOOL_FOLDERS | MEMORY_FOLDERS | WIKI_FOLDERS | named
        self.private = frozenset(tree.private_files(folders))
        self.notices: list[Notice] = []

    def files(self) -> dict[str, list[Name]]:
        """Each file to read, by its real path, with its names."""
        found: dict[str, list[Name]] = {}
        for path, linked_from in self._paths():
            try:
                if name := self._name(path):
                    real = self._real(path) if linked_from else path
                    project = project_of(self._tree, path, name.directory)
                    found.setdefault(real, []).append(name._replace(project=project))
            except Unreadable as error:
                self.notices.append(Notice(path, error.cause))
        ordered = {path: sorted(names) for path, names in found.items()}
        return dict(sorted(ordered.items(), key=lambda entry: (entry[1][0].rank, entry[0])))

    def excluded(self, path: str) -> bool:
        return bool(self._ignore) and matches(path, self._ignore)

    def _paths(self) -> Iterator[tuple[str, str | None]]:
        tree = self._tree
        yield from ((path, None) for path in (*tree.files, *self.private))
        # A committed pnpm store has thousands of linked folders.
        ordered = sorted(tree.files) if tree.links else []
        for link in tree.links:
            try:
                target = tree.follow(link)
            except Unreadable as error:
                if posixpath.basename(link) in MEMORY_FOLDERS | WIKI_FOLDERS | TOOL_FOLDERS | {
                    "rules",
                    "skills",
                }:
                    self.notices.append(Notice(link, error.cause))
                target = link
            if target and target in tree.folders:
                # "0" is the character after "/".
                within = ordered[slice(*(bisect_left(ordered, target + end) for end in "/0"))]
                yield from ((link + path[len(target) :], link) for path in within)
            else:
                yield link, link

    def _real(self, path: str) -> str:
        real = self._tree.follow(path)
        if real not in self._tree.files and real not in self.private:
            raise Unreadable(path, f"it is a symlink to {real}, which does not exist")
        return real

    def _name(self, path: str) -> Name | None:
        name = self._configured(path) or self._context(path) or self._by_folder(path)
        if name is None:
            return None
        if self.excluded(path):
            raise Unreadable(path, "the config ignores it")
        if not path.isprintable():
            raise Unreadable(path, "its name is not UTF-8 or holds a control character")
        if name.channel is Channel.WIKI and posixpath.basename(path).lower() in WIKI_LISTINGS:
            raise Unreadable(path, "a wiki's index, log or brief holds no claims of its own")
        if name.channel is Channel.WIKI and not WIKI_SPECIMENS.isdisjoint(
            path.lower().split("/")[-3:-1]
        ):
            raise Unreadable(path, "a wiki's templates and trash hold no claims")
        return name

    def _configured(self, path: str) -> Name | None:
        channel = next((c for c, globs in self._added.items() if matches(path, globs)), None)
        # `wiki = ["docs"]` must not turn docs/AGENTS.md into a page that is edited unreviewed.
        if channel is None or locate(path) or path.startswith(".claimdesk/"):
            return None
        return Name(len(LOCATIONS), path, channel, "")

    def _context(self, path: str) -> Name | None:
        if located := locate(path):
            row, directory = located
            return Name(row, path, Channel.CONTEXT, directory, LOCATIONS[row].loaded)
        if path in self._named_by_tools:
            return Name(len(LOCATIONS), path, Channel.CONTEXT, "")
        if path.endswith(".md") and ".cursor/rules/" in path:
            raise Unreadable(path, "Cursor loads only .mdc files from its rules folder")
        if re.search(r"(?:AGENTS|CLAUDE)\.md\.(?:tmpl|tpl|j2|jinja|hbs|template)$", path):
            raise Unreadable(path, "it is a template for another project")
        return None

    def _by_folder(self, path: str) -> Name | None:
        if not path.lower().endswith(PROSE_SUFFIXES):
            return None
        *folders, file = path.split("/")
        is_markdown = file.lower().endswith(_MARKDOWN)
        for depth, folder in enumerate(folders):
            above, here = "/".join(folders[:depth]), "/".join(folders[: depth + 1])
            is_wiki = (folder in WIKI_FOLDERS and here not in self._code) or here in self._bundles
            if is_wiki and is_markdown:
                channel = Channel.RAW if "raw" in folders[depth:] else Channel.WIKI
                return Name(len(LOCATIONS), path, channel, _spoken_for(above))
            if folder == "raw" and (
                not above or f"{above}/wiki" in self._tree.folders or above in self._bundles
            ):
                return Name(len(LOCATIONS), path, Channel.RAW, _spoken_for(above))
            if folder in MEMORY_FOLDERS and is_markdown:
                return self._memory(path, above, here)
        if file in MEMORY_FILES:
            return self._memory(path, posixpath.dirname(path), None)
        if "" in self._bundles and is_markdown and not path.startswith("."):
            return Name(len(LOCATIONS), path, Channel.WIKI, "")
        return None

    def _memory(self, path: str, above: str, folder: str | None) -> Name:
        certain = folder is not None and (
            folder.endswith("bank") or f"{folder}/MEMORY.md" in self._tree.files
        )
        in_product = folder in self._code or not PRODUCT_FOLDERS.isdisjoint(above.split("/"))
        if folder is None:  # a package can keep a MEMORY.md; a manual can have a page of that name
            in_product = bool({"doc", "docs"}.intersection(above.split("/")))
        if in_product and not certain:
            raise Unreadable(
                path, "it lies among code or docs; if it is memory, say so in the config"
            )
        return Name(len(LOCATIONS), path, Channel.MEMORY, _spoken_for(above))

    @cached_property
    def _code(self) -> frozenset[str]:
        """Folders that are packages of the product."""
        return frozenset(
            path.rpartition("/")[0] for path in self._tree.files if path.endswith(_CODE_SUFFIXES)
        ) - {"wiki", "openwiki"}

    @cached_property
    def _bundles(self) -> frozenset[str]:
        return wiki_roots(self._tree, _CODE_SUFFIXES)

    @cached_property
    def _named_by_tools(self) -> frozenset[str]:
        tree = self._tree
        aider, _ = front_matter.parse(tree.text(".aider.conf.yml") or "")
        names = front_matter.strings(aider.get("read"))
        with suppress(ValueError, TypeError, KeyError, RecursionError):
            gemini = json.loads(tree.text(".gemini/settings.json") or "{}")
            names += front_matter.strings(gemini["context"]["fileName"])
        if any(name in tree.files for name in WORKSPACE_FILES[:2]):
            names += WORKSPACE_FILES
        paths = (inside("", name) for name in names if name.endswith(PROSE_SUFFIXES))
        return frozenset(path for path in paths if path)


def _spoken_for(folder: str) -> str:
    """`docs/memory-bank/` and `.claude/memory/` are about the folder that holds them."""
    return re.split(r"(?:^|/)(?:\.[^/]+|docs?)(?:/|$)", folder, maxsplit=1)[0]
