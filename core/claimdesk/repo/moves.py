"""Which files git takes to have moved, in one commit or over a few."""

import json
import os
import re
from collections.abc import Callable
from typing import NamedTuple

from claimdesk.model import Cache
from claimdesk.repo.commit_tree import blob_sizes, read_blobs
from claimdesk.repo.tree import Tree

_SPACE = "history"
_RENAME_CANDIDATES = 400
_SURE_SIMILARITY = 60
_EMPTY_BLOBS = ("e69de29bb2d1d643", "473a0f4c3be8a936")  # under SHA-1 and SHA-256
# Files of different commits are more often alike by chance, and short ones are boilerplate.
_SURE_APART = 80
_TELLING_BYTES = 300
_SHORT_BYTES = 8000
_HEADER = re.compile(rb"(?:\s*+(?:(?:#|//|--|;).*+|/\*(?s:.*?)\*/|<!--(?s:.*?)-->))*+")
_LICENCE = re.compile(rb"(?i)copyright|licen[cs]e")


class _Rename(NamedTuple):
    old: str
    new: str
    old_blob: str
    blob: str
    similarity: int

    @property
    def keeps_its_name(self) -> bool:
        return self.old.rpartition("/")[2] == self.new.rpartition("/")[2]


_Found = tuple[dict[str, str], bool]
"""New paths by old, and whether that answer is final."""


class Moves:
    def __init__(self, tree: Tree, cache: Cache) -> None:
        self._tree, self._git, self._cache = tree, tree.git, cache
        self._known: dict[str, dict[str, str]] = {}

    def in_commit(self, commit: str) -> dict[str, str]:
        """New paths by old. With no commit, of what is staged."""
        return self._kept(commit, lambda: self._in_commit(commit))

    def between(self, first: str, last: str) -> dict[str, str]:
        """Likewise for a file that one commit copied and another deleted."""
        return self._kept(f"{first}..{last}", lambda: self._between(first, last))

    def _kept(self, key: str, find: Callable[[], _Found]) -> dict[str, str]:
        if key not in self._known:
            held = self._cache.get(_SPACE, [key]).get(key)
            self._known[key], is_final = (json.loads(held), False) if held else find()
            if is_final:
                self._cache.put(_SPACE, {key: json.dumps(self._known[key]).encode()})
        return self._known[key]

    def _in_commit(self, commit: str) -> _Found:
        where = (
            ("diff-tree", "-r", "--no-commit-id", commit)
            if commit
            else ("diff-index", "--cached", str(self._tree.commit))
        )
        renames, finished = self._renames(*where)
        moves = {r.old: r.new for r in renames if r.keeps_its_name}
        renamed = (r for r in renames if r.old not in moves and not r.blob.startswith(_EMPTY_BLOBS))
        alike = [rename for rename in renamed if rename.similarity >= _SURE_SIMILARITY]
        return moves | self._borne_out(alike, 0), bool(commit) and finished

    def _between(self, first: str, last: str) -> _Found:
        renames, finished = self._renames("diff-tree", "-r", first, last)
        alike = [rename for rename in renames if rename.similarity >= _SURE_APART]
        return self._borne_out(alike, _TELLING_BYTES), finished

    def _borne_out(self, renames: list[_Rename], least_bytes: int) -> dict[str, str]:
        """Git takes any two short files with one licence header for the same."""
        sizes = blob_sizes(self._git, (rename.blob for rename in renames)) if renames else {}
        short = [rename for rename in renames if sizes.get(rename.blob, 0) < _SHORT_BYTES]
        blobs = read_blobs(self._git, (name for r in short for name in (r.old_blob, r.blob)))
        moves = {rename.old: rename.new for rename in renames}
        for rename in short:
            old, new = (_body(blobs.get(name, b"")) for name in (rename.old_blob, rename.blob))
            is_cut = rename.blob in blobs and new != blobs[rename.blob]
            if len(new) < least_bytes or (is_cut and not _shares_most(old, new)):
                del moves[rename.old]
        return moves

    def _renames(self, *where: str) -> tuple[list[_Rename], bool]:
        asked = (*where, "-z", "--raw", "--diff-filter=R", f"-l{_RENAME_CANDIDATES}")
        output, finished = self._git.attempt(*asked, "-M", "--")
        if not finished:  # without the blobs, only a file that moved unchanged can be followed
            output, _ = self._git.attempt(*asked, "-M100%", "--")
        fields = os.fsdecode(output).split("\0")
        rows = zip(map(str.split, fields[::3]), fields[1::3], fields[2::3], strict=False)
        found = [_Rename(old, new, raw[2], raw[3], int(raw[4][1:])) for raw, old, new in rows]
        return found, finished


def _body(content: bytes) -> bytes:
    """What follows the licence header, if there is one."""
    header = _HEADER.match(content)
    return content[header.end() :] if header and _LICENCE.search(header[0]) else content


def _shares_most(old: bytes, new: bytes) -> bool:
    before, after = ({line.strip() for line in text.splitlines()} - {b""} for text in (old, new))
    return len(before & after) * 2 > len(before)
