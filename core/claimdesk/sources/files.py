"""The reader of Markdown and free text: context files, memory, wiki pages and raw sources."""

import posixpath
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce

from claimdesk.config import Config
from claimdesk.cores import shared_out
from claimdesk.errors import Unreadable
from claimdesk.model import Cache, Channel, Claim, Notice, Origin, Progress, Reading, Scope, Source
from claimdesk.model.globs import matches
from claimdesk.model.ids import digest
from claimdesk.model.outline import Rating, Vocabulary
from claimdesk.repo.text import Text, decode
from claimdesk.repo.tree import Tree, inside
from claimdesk.sources.copies import mark_copies
from claimdesk.sources.discovery import PROSE_SUFFIXES, Discovery, Name
from claimdesk.sources.hashes import Hashes
from claimdesk.sources.page import Page, Provenance, parse_page
from claimdesk.sources.scopes import context_scope, folder_scope
from claimdesk.sources.wiki.labels import stated, tier_order
from claimdesk.sources.wiki.words import vocabulary_of

FORMAT = "markdown"
MAX_IMPORT_HOPS = 5
ORIGINS = {
    Channel.CONTEXT: Origin.HUMAN,
    Channel.MEMORY: Origin.AGENT,
    Channel.WIKI: Origin.AGENT,
    Channel.RAW: Origin.WEB,
}
_SPACE = "pages"
_AGENT = re.compile(r"agent-memory(?:-local)?/([^/]+)/")


def read(tree: Tree, config: Config, cache: Cache, progress: Progress) -> Reading:
    return _Files(tree, config, cache, progress).read()


def reread(source: Source, text: Text) -> tuple[Claim, ...]:
    """The claims that a file holds now. A scan leaves those of raw sources to this."""
    origin = source.claims[0].origin if source.claims else ORIGINS[source.channel]
    provenance = Provenance(source.channel, origin, source.scope, *source.rating, source.private)
    return parse_page(text, wiki=source.outline.vocabulary if source.outline else None).claims(
        provenance
    )


def _parsed(vocabulary: Vocabulary, job: tuple[str, bytes, Channel]) -> bytes | Notice:
    path, data, channel = job
    wiki = vocabulary if channel is Channel.WIKI else None
    try:
        page = parse_page(decode(path, data), with_claims=channel is not Channel.RAW, wiki=wiki)
    except Unreadable as error:
        return Notice(path, error.cause)
    return page.to_bytes()


def _seconds(job: tuple[str, bytes, Channel]) -> float:
    return 1e-4 + len(job[1]) * (3e-8 if job[2] is Channel.RAW else 5e-7)


def _once(notices: list[Notice]) -> tuple[Notice, ...]:
    """One habit of a wiki's compiler can spoil the front matter of every page."""
    alike = Counter(notice.reason for notice in notices if "not YAML" in notice.reason)
    kept = []
    for notice in notices:
        more = alike.get(notice.reason, 1) - 1
        if more > 0:
            alike[notice.reason] = 0
            kept.append(replace(notice, reason=f"{notice.reason}, here and in {more:,} more"))
        elif more == 0:
            kept.append(notice)
    return tuple(kept)


class _Files:
    def __init__(self, tree: Tree, config: Config, cache: Cache, progress: Progress) -> None:
        self._tree, self._cache, self._progress = tree, cache, progress
        origins = config.table("origins", *Origin)
        self._origins = {origin: globs for origin in Origin if (globs := origins.globs(origin))}
        self._tiers, self._vocabulary = tier_order(config), vocabulary_of(config)
        self._discovery = Discovery(tree, config)
        self._notices = self._discovery.notices
        if unused := config.unused():
            self._notices.append(Notice(config.file, unused, skipped=False))
        self._names = self._discovery.files()
        self._pages: dict[str, Page] = {}
        self._versions: dict[str, str] = {}
        self._hashes = Hashes(tree, cache)
        self._keys: list[str] = []
        self._scopes: dict[str, Scope] = {}

    def read(self) -> Reading:
        self._load(list(self._names))
        self._scopes = {path: self._scope(path) for path in self._pages}
        self._follow_imports()
        self._cache.keep(_SPACE, self._keys)
        self._hashes.save()
        sources = {path: self._source(path) for path in self._pages}
        return Reading(mark_copies(sources), _once(self._notices))

    def _load(self, paths: list[str]) -> None:
        contents: dict[str, bytes] = {}
        keys: dict[str, str] = {}
        for path in paths:
            try:
                self._versions[path] = self._hashes.of(path, contents)
            except Unreadable as error:
                self._notices.append(Notice(path, error.cause))
                continue
            channel = self._names[path][0].channel
            keys[path] = digest(path, self._versions[path], channel, str(self._vocabulary))
        self._keys += keys.values()
        known = self._cache.get(_SPACE, keys.values())
        fresh = self._parse([path for path, key in keys.items() if key not in known], contents)
        for path, key in keys.items():
            if stored := known.get(key) or fresh.get(path):
                page = self._pages[path] = Page.from_bytes(stored)
                self._notices += [Notice(path, note, skipped=False) for note in page.notes]
        self._cache.put(_SPACE, {keys[path]: page for path, page in fresh.items()})

    def _parse(self, paths: list[str], contents: dict[str, bytes]) -> dict[str, bytes]:
        jobs = []
        for path in paths:
            try:
                data = contents[path] if path in contents else self._tree.read(path)
                jobs.append((path, data, self._names[path][0].channel))
            except Unreadable as error:
                self._notices.append(Notice(path, error.cause))
        work, progress = (
            partial(_parsed, self._vocabulary),
            partial(self._progress, "Reading files"),
        )
        pages: dict[str, bytes] = {}
        parsed = shared_out(work, jobs, _seconds, progress)
        for (path, *_), page in zip(jobs, parsed, strict=True):
            if isinstance(page, Notice):
                self._notices.append(page)
            else:
                pages[path] = page
        return pages

    def _scope(self, path: str) -> Scope:
        def under(name: Name) -> Scope:
            if name.channel is Channel.CONTEXT:
                values = self._pages[path].front_matter
                scope = context_scope(name.path, name.directory, name.loaded, values)
            else:
                agent = _AGENT.search(name.path)
                scope = folder_scope(name.directory)._replace(agent=agent[1] if agent else None)
            return scope._replace(project=name.project)

        # A link into a subfolder does not move the file: its paths still start where it lies.
        names = sorted(self._names[path], key=lambda name: name.path != path)
        return reduce(Scope.widened, map(under, names))

    def _follow_imports(self) -> None:
        importers = [p for p in self._pages if self._names[p][0].channel is Channel.CONTEXT]
        for _ in range(MAX_IMPORT_HOPS):
            edges = [(p, target) for p in importers for target in self._imported_by(p)]
            new = {target: p for p, target in reversed(edges) if target not in self._names}
            for target, importer in new.items():
                self._names[target] = [self._names[importer][0]._replace(path=target)]
            self._load(sorted(new))
            for importer, target in edges:
                if target in self._pages and self._names[target][0].channel is Channel.CONTEXT:
                    scope = self._scopes[importer]
                    self._scopes[target] = self._scopes.get(target, scope).widened(scope)
            importers = [target for target in sorted(new) if target in self._pages]

    def _imported_by(self, path: str) -> list[str]:
        """Only prose is read: `@package.json` is loaded too, but it is the truth, not a claim."""
        tree, private = self._tree, self._discovery.private
        found = []
        for written in self._pages[path].imports:
            target = inside(posixpath.dirname(path), written)
            if target is None or written.startswith("~"):
                if written.endswith(PROSE_SUFFIXES):
                    self._notices.append(Notice(written, f"{path} imports it from outside"))
                continue
            with suppress(Unreadable):
                target = tree.follow(target)
            is_prose = target.endswith(PROSE_SUFFIXES) or target.endswith("README")
            # A private file must not change how a shared one is read.
            is_there = target in private or (target in tree.files and path not in private)
            if is_prose and is_there and not self._discovery.excluded(target):
                found.append(target)
        return found

    def _source(self, path: str) -> Source:
        page, names, scope = self._pages[path], self._names[path], self._scopes[path]
        channel, private = names[0].channel, path in self._discovery.private
        configured = (o for o, globs in self._origins.items() if matches(path, globs))
        origin = next(configured, ORIGINS[channel])
        # A file may own up to a lower origin, but never claim a higher one.
        owned = str(page.front_matter.get("origin", "")).lower()
        if owned and owned in set(Origin) and Origin(owned).rank < origin.rank:
            origin = Origin(owned)
        rating = Rating() if channel is Channel.CONTEXT else stated(page.front_matter, self._tiers)
        if channel is not Channel.RAW and rating.tier.rank:
            rating = rating._replace(declared_tier=rating.tier)
        return Source(
            path=path,
            channel=channel,
            scope=scope,
            version=self._versions[path],
            claims=page.claims(Provenance(channel, origin, scope, *rating, private)),
            format=FORMAT,
            rating=rating,
            outline=page.outlined(self._vocabulary),
            front_matter=page.front_matter,
            aliases=tuple(name.path for name in names if name.path != path),
            private=private,
            generated=page.generated,
            installed=path.endswith("/SKILL.md") and self._installed(path, page),
        )

    def _installed(self, path: str, page: Page) -> bool:
        folder = posixpath.dirname(path)
        metadata = page.front_matter.get("metadata")
        return (
            "license" in page.front_matter
            or (isinstance(metadata, dict) and "author" in metadata)
            or any(f"{folder}/LICENSE{end}" in self._tree.files for end in ("", ".txt", ".md"))
            or f'"{posixpath.basename(folder)}"' in (self._tree.text("skills-lock.json") or "")
        )
