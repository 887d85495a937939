"""The reader of OpenWiki's claim sidecars. Its pages are read as Markdown."""

import hashlib
import json
import marshal
import re
from typing import Any

from claimdesk.config import Config
from claimdesk.errors import Unreadable
from claimdesk.model import Cache, Channel, Claim, Notice, Origin, Progress, Reading, Scope, Source
from claimdesk.model.globs import matches
from claimdesk.repo.text import Text, decode
from claimdesk.repo.tree import MAX_BYTES, Tree
from claimdesk.sources.foreign import project_of
from claimdesk.sources.openwiki import sidecar
from claimdesk.sources.scopes import folder_scope

FORMAT = "openwiki"
_STATEMENT = re.compile(r'"statement"\s*:\s*')
_OWN_FIELDS = Claim._fields.index("end") + 1

_Row = tuple[Any, ...]


def read(tree: Tree, config: Config, cache: Cache, progress: Progress) -> Reading:
    paths = sorted(p for p in tree.files if sidecar.FOLDER in p and sidecar.is_sidecar(p))
    if not paths:
        return Reading()
    ignored = config.table("sources").globs("ignore")
    # A commit's versions are blob ids, which must not push out those of the work tree.
    space = f"sidecars of {type(tree).__name__}"
    entries = {path: marshal.loads(data) for path, data in cache.get(space, paths).items()}
    new = [p for p in paths if p not in entries or entries[p][0] != tree.files[p]]
    contents, waiting, fresh = tree.read_many(new, MAX_BYTES), set(new), {}
    sources: dict[str, Source] = {}
    notices: list[Notice] = []
    ids: set[str] = set()
    for done, path in enumerate(paths):
        entry, data = entries.pop(path, ()), next(contents)[1] if path in waiting else b""
        try:
            _admit(tree, path, ignored)
            if path in waiting:
                progress("Reading claim sidecars", done / len(paths))
                data = data or tree.read(path)  # which says why it came back empty
                rows = _rows(decode(path, data))
                entry = (tree.files[path], hashlib.sha256(data).hexdigest(), rows)
                fresh[path] = marshal.dumps(entry)
            own = [row[0] for row in entry[2]]
            if not ids.isdisjoint(own):
                raise Unreadable(path, f"another page has the claim {min(ids.intersection(own))}")
            sources[path] = _source(tree, path, *entry[1:])
            ids.update(own)
        except Unreadable as error:
            notices.append(Notice(path, error.cause))
    if fresh:
        cache.put(space, fresh)
        cache.keep(space, paths)
    return Reading(sources, tuple(notices))


def reread(source: Source, text: Text) -> tuple[Claim, ...]:
    return _claims(_rows(text), source.scope)


def _admit(tree: Tree, path: str, ignored: tuple[str, ...]) -> None:
    page = sidecar.page_of(path)
    if ignored and (matches(path, ignored) or matches(page, ignored)):
        raise Unreadable(path, "the config ignores it")
    if not path.isprintable():
        raise Unreadable(path, "its name is not UTF-8 or holds a control character")
    if page not in tree.files:
        raise Unreadable(path, f"its page, {page}, is missing")


def _rows(text: Text) -> list[_Row]:
    content, path = text.content, text.path
    claims = sidecar.load(path, content)["claims"]
    starts = [key.end() for key in _STATEMENT.finditer(content)]
    if len(starts) != len(claims):
        raise Unreadable(path, "a claim has two statements, or a key written with escapes")
    rows, line, counted = [], 1, 0
    skip = json.JSONDecoder().raw_decode
    for claim, start in zip(claims, starts, strict=True):
        line += content.count("\n", counted, start)
        counted, name, statement = start, claim["id"], claim["statement"]
        if not name.isprintable():
            raise Unreadable(path, f"the id {name!r} holds a control character")
        if not statement.isascii():
            statement = sidecar.SURROGATE.sub("\ufffd", statement)
        rows.append((name, statement, path, line, line, start, skip(content, start)[1]))
    return rows


def _claims(rows: list[_Row], scope: Scope) -> tuple[Claim, ...]:
    like = Claim("", "", "", channel=Channel.WIKI, origin=Origin.AGENT, scope=scope)
    rest, block = like[_OWN_FIELDS:], Claim._fields.index("block") - _OWN_FIELDS
    before, after = rest[:block], rest[block + 1 :]
    return tuple([tuple.__new__(Claim, (*row, *before, row[3], *after)) for row in rows])


def _source(tree: Tree, path: str, version: str, rows: list[_Row]) -> Source:
    page, folder = sidecar.page_of(path), sidecar.root_of(path).rstrip("/")
    scope = folder_scope(folder)
    if folder:
        scope = scope._replace(project=project_of(tree, page, folder))
    return Source(
        path=path,
        channel=Channel.WIKI,
        scope=scope,
        version=version,
        claims=_claims(rows, scope),
        format=FORMAT,
        aliases=(page,),
    )
