"""Where a link leads, as Obsidian resolves it, and how to write one that leads there."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from urllib.parse import quote

from claimdesk.model import Source
from claimdesk.repo.tree import inside, parents
from claimdesk.sources.front_matter import strings
from claimdesk.sources.wiki.citations import MARKDOWN, PATH, WIKILINK

_NOT_IN_A_WIKILINK = re.compile(r"[#|^:\[\]]|%%")


def _key(name: str) -> str:
    return (name if name.isascii() else unicodedata.normalize("NFC", name)).casefold()


def _slug(name: str) -> str:
    return re.sub(r"[\W_]+", "", _key(name))


class Links:
    def __init__(self, files: Iterable[str], sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._named: dict[str, list[str]] = defaultdict(list)
        for path in dict.fromkeys((*files, *sources)):
            self._named[_key(path.rpartition("/")[2])].append(path)
        self._certain: dict[str, str | None] = {}

    def resolve(self, target: str, page: str, how: str = WIKILINK) -> str | None:
        """The file that a link on `page` leads to."""
        if target in self._certain:
            return self._certain[target]
        name = target.partition("#")[0].strip()
        if not name:
            return page
        found = self._candidates(name)
        if len(found) > 1:
            return self._nearest(name, found, page, how)
        path = found[0] if found else self._aliases.get(_key(name))
        self._certain[target] = path
        return path

    def meant(self, target: str) -> str | None:
        """The one page that a dead link names by title, in a wrong folder or spelt otherwise."""
        name = target.partition("#")[0].strip()
        stem = _slug(name.rpartition("/")[2].removesuffix(".md"))
        # With its suffix it names a file, and a page that has that name as its title is about it.
        titled = () if name.endswith(".md") and "/" in name else self._titles.get(_slug(name), ())
        found = self._stems.get(_slug(name)) or titled or self._stems.get(stem, ())
        return next(iter(found)) if len(found) == 1 else None

    def written(self, path: str, page: str, how: str, *, folders: int = 0) -> str:
        """A link from `page`. A wikilink has the shortest unique path, or at least `folders`."""
        if how == PATH and "`" not in path:
            return f"`{path}`"
        parts = path.removesuffix(".md").split("/")
        names = ("/".join(parts[-count:]) for count in range(folders + 1, len(parts) + folders + 1))
        name = next((n for n in names if self._candidates(n) == [path]), "/".join(parts))
        if how != MARKDOWN and not _NOT_IN_A_WIKILINK.search(name):
            return f"[[{name}]]"
        shown = re.sub(r"([\\<\[\]`*])", r"\\\1", parts[-1])
        return f"[{shown}]({quote(posixpath.relpath(path, posixpath.dirname(page) or '.'))})"

    def _candidates(self, name: str) -> list[str]:
        # Relative links are often off by a level, so only the path's tail counts here.
        tail = "/" + _key(re.sub(r"^(?:\.{0,2}/)+", "", name))
        for ending in (tail + ".md", tail):
            named = self._named.get(ending.rpartition("/")[2], ())
            if found := [path for path in named if _key("/" + path).endswith(ending)]:
                return found
        return []

    def _nearest(self, name: str, found: list[str], page: str, how: str) -> str:
        folder = posixpath.dirname(page)
        is_relative = name.startswith(".") or how == MARKDOWN or "/" not in name
        starts = [folder, *reversed(list(parents(folder)))]
        by_key = {_key(path).removesuffix(".md"): path for path in found}
        for start in starts if is_relative else [*starts[1:], folder]:
            wanted = _key(inside(start, name.lstrip("/")) or "").removesuffix(".md")
            if wanted in by_key:
                return by_key[wanted]

        def distance(path: str) -> tuple[int, bool, int, str]:
            shared = len(posixpath.commonpath([path, page]))
            return -shared, path not in self._sources, path.count("/"), path

        return min(found, key=distance)

    @cached_property
    def _aliases(self) -> dict[str, str]:
        """Obsidian does not follow a bare alias, but its author means the page."""
        return {
            _key(alias): source.path
            for source in self._sources.values()
            for key in ("aliases", "alias")
            if key in source.front_matter
            for alias in strings(source.front_matter[key])
        }

    @cached_property
    def _stems(self) -> dict[str, set[str]]:
        return self._pages_by(lambda page: posixpath.basename(page.path).removesuffix(".md"))

    @cached_property
    def _titles(self) -> dict[str, set[str]]:
        return self._pages_by(lambda page: page.front_matter.get("title"))

    def _pages_by(self, name_of: Callable[[Source], object]) -> dict[str, set[str]]:
        found = defaultdict(set)
        for path, source in self._sources.items():
            if source.outline and isinstance(name := name_of(source), str) and _slug(name):
                found[_slug(name)].add(path)
        return found
