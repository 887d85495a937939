"""When each line was written, and under whose name."""

import difflib
import json
import os
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from claimdesk.errors import Unreadable
from claimdesk.model import Cache, Claim
from claimdesk.repo.commit_tree import CommitTree, read_blobs
from claimdesk.repo.text import decode, split_lines
from claimdesk.repo.tree import Tree

Stamp = tuple[int, str | None]
_Run = tuple[int, int, int, str | None]
"""A first line, a number of lines, and their stamp."""
_SPACE = "blame"
_MANY_FILES = 24


class _Kept(NamedTuple):
    commit: str | None
    runs: Sequence[_Run]
    clean: str | None
    """The file's version in the tree, if it then held just what the commit does."""


class Blame:
    """Blames on demand, since most claims never reach a screen."""

    def __init__(self, tree: Tree, cache: Cache) -> None:
        self._tree = tree
        self._cache = cache
        self._lines: dict[str, list[Stamp]] = {}

    def dated(self, claims: Iterable[Claim]) -> list[Claim]:
        """The claims, each with the time and author of its newest line."""
        claims = list(claims)
        self._load({c.path for c in claims if c.recorded_at is None} - self._lines.keys())
        return [claim if claim.recorded_at else self._stamped(claim) for claim in claims]

    def _stamped(self, claim: Claim) -> Claim:
        stamps = self._lines[claim.path][claim.line - 1 : claim.end_line]
        if not stamps:
            return claim
        time, author = max(stamps, key=lambda stamp: stamp[0])
        return claim._replace(recorded_at=datetime.fromtimestamp(time, UTC), author=author)

    def _load(self, paths: set[str]) -> None:
        tree = self._tree
        known = self._known(paths) if tree.commit and paths else {}
        # A file that was as committed, and has not been saved since, need not be read again.
        plain = {p for p, was in known.items() if was.clean and was.clean == tree.files.get(p)}
        blobs = self._blobs(paths - plain) if tree.commit else {}
        runs = {path: was.runs for path, was in known.items()}
        runs |= self._blamed({path: blob for path, blob in blobs.items() if path not in runs})
        changed = {}
        for path in paths:
            stamps = [(t, who) for _, count, t, who in runs.get(path, ()) for _ in range(count)]
            laid = stamps if path in plain else self._laid_over(path, blobs.get(path, b""), stamps)
            self._lines[path] = laid
            is_clean = laid is stamps and path not in tree.just_changed
            now = _Kept(tree.commit, runs.get(path, []), tree.files.get(path) if is_clean else None)
            if path in runs and now != known.get(path):
                changed[path] = json.dumps(now).encode()
        self._cache.put(_SPACE, changed)

    def _known(self, paths: set[str]) -> dict[str, _Kept]:
        """What the index holds of the files that no commit has touched since."""
        held = {p: _Kept(*json.loads(data)) for p, data in self._cache.get(_SPACE, paths).items()}
        touched = {
            then: self._tree.touched_since(then) for then in {k.commit for k in held.values()}
        }
        return {
            path: kept
            for path, kept in held.items()
            if (since := touched[kept.commit]) is not None and path not in since
        }

    def _blobs(self, paths: set[str]) -> dict[str, bytes]:
        # Blaming the commit, not the work tree, runs none of the repository's filters.
        git, commit = self._tree.git, str(self._tree.commit)
        if len(paths) > _MANY_FILES:  # git would read a large folder again for each path in it
            ids = CommitTree(git, commit).files
            names = {path: ids[path] for path in paths if path in ids}
        else:
            names = {path: f"{commit}:{path}" for path in paths}
        blobs = read_blobs(git, names.values())
        return {path: blobs[name] for path, name in names.items() if name in blobs}

    def _blamed(self, blobs: dict[str, bytes]) -> dict[str, Sequence[_Run]]:
        whole = self._written_once() if len(blobs) > _MANY_FILES else {}
        runs: dict[str, Sequence[_Run]] = {
            path: [(1, blob.count(b"\n") + 1, *whole[path])]
            for path, blob in blobs.items()
            if path in whole
        }
        if rest := [path for path in blobs if path not in runs]:
            from concurrent.futures import ThreadPoolExecutor

            with ThreadPoolExecutor(os.cpu_count()) as pool:
                runs.update(zip(rest, pool.map(self._blame, rest), strict=True))
        return runs

    def _written_once(self) -> dict[str, Stamp]:
        """Files that one commit wrote and no other touched: one walk spares a blame of each."""
        asked = ("log", "-z", "--no-renames", "--name-status", "--format=%x01%at %aN")
        output, finished = self._tree.git.attempt(*asked, str(self._tree.commit), "--")
        stamps: dict[str, Stamp | None] = {}
        for entry in os.fsdecode(output).split("\x01")[1:] if finished else ():
            header, *fields = entry.split("\0")
            time, _, author = header.partition(" ")
            statuses = [status.strip() for status in fields[::2]]
            may_be_moved = "D" in statuses
            for path in fields[1::2]:
                once = path not in stamps and not may_be_moved and time.isdigit()
                stamps[path] = (int(time), author) if once else None
        return {path: stamp for path, stamp in stamps.items() if stamp}

    def _blame(self, path: str) -> list[tuple[int, int, int, str]]:
        asked = ("blame", "--incremental", "-w", "--no-textconv", "--ignore-revs-file=")
        output, finished = self._tree.git.attempt(*asked, str(self._tree.commit), "--", path)
        runs: list[tuple[int, int, str]] = []
        about: dict[tuple[str, str], str] = {}
        commit = ""
        for row in output.decode(errors="replace").split("\n") if finished else ():
            word, _, rest = row.partition(" ")
            if word in ("author", "author-time"):
                about[commit, word] = rest
            elif len(word) >= 40 and rest.count(" ") == 2:
                commit = word
                _, line, count = rest.split()
                runs.append((int(line), int(count), commit))
        return [
            (line, count, int(about[commit, "author-time"]), about[commit, "author"])
            for line, count, commit in sorted(runs)
        ]

    def _laid_over(self, path: str, committed: bytes, stamps: list[Stamp]) -> list[Stamp]:
        """Stamps for the file as it is now. A line that is not committed is as old as the file."""
        try:
            data = self._tree.read(path)
            if data == committed and len(stamps) >= len(data.splitlines()):
                return stamps
            now = [line.strip() for line in split_lines(decode(path, data).content)]
            then = [line.strip() for line in split_lines(decode(path, committed).content)]
            saved = int((self._tree.git.root / path).stat().st_mtime)
        except (Unreadable, OSError):
            return []
        newest = max((time for time, _ in stamps), default=0)
        laid: list[Stamp] = [(max(saved, newest + 1), None)] * len(now)
        if then and stamps:
            for old, new, size in difflib.SequenceMatcher(None, then, now).get_matching_blocks():
                for step in range(size):
                    laid[new + step] = stamps[min(old + step, len(stamps) - 1)]
        return laid
