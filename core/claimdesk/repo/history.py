"""What became of a path. A shallow or partial clone knows less, and no commit means no past."""

import json
import os
from collections import ChainMap, Counter
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import UTC, datetime
from functools import cached_property
from typing import NamedTuple

from claimdesk.model import Cache
from claimdesk.repo.moves import Moves
from claimdesk.repo.tree import Tree

MAX_COMMITS = 10_000
MAX_MOVES = 8
_SPACE = "history"
_STEPS_OF_A_MOVE = 3


class Change(NamedTuple):
    commit: str
    """Empty for a change that is not committed."""
    time: int

    def __str__(self) -> str:
        if not self.commit:
            return "in the work tree"
        return f"in commit {self.commit[:7]} ({datetime.fromtimestamp(self.time, UTC):%Y-%m-%d})"


class Fate(NamedTuple):
    change: Change
    successor: str | None = None
    """Where it is now, if it was only renamed."""


_UNCOMMITTED = Change("", 2**62)


class History:
    def __init__(self, tree: Tree, cache: Cache) -> None:
        self._tree, self._git, self._cache = tree, tree.git, cache
        self._moves = Moves(tree, cache)
        self._fates: dict[str, Fate | None] = {}
        self._walk: Future[dict[str, Change]] | None = None

    def prepare(self) -> None:
        """Sets git walking, on another core, while the caller goes on."""
        if self._walk is None and self._tree.commit:
            pool = ThreadPoolExecutor(1)
            self._walk = pool.submit(self._deletions, self._tree.commit)
            pool.shutdown(wait=False)

    def finish(self) -> None:
        if self._walk:
            self._walk.result()

    @cached_property
    def removed(self) -> dict[str, Change]:
        """Each file that was once committed and is not there now, with what took it away."""
        tree = self._tree
        if tree.commit is None:
            return {}
        listed, _ = self._git.attempt("ls-tree", "-z", "-r", "--name-only", tree.commit)
        found = self._walk.result() if self._walk else self._deletions(tree.commit)
        found |= dict.fromkeys(os.fsdecode(listed).split("\0")[:-1], _UNCOMMITTED)
        return {path: change for path, change in found.items() if not tree.exists(path)}

    def fate(self, path: str) -> Fate | None:
        """Of a file or a folder; None if git never held it."""
        if path not in self._fates:
            first = step = self._step(path)
            for _ in range(MAX_MOVES):
                if not step or not step.successor or self._tree.exists(step.successor):
                    break
                step = self._step(step.successor)
            if first and step and step.successor and self._tree.exists(step.successor):
                self._fates[path] = Fate(first.change, step.successor)
            else:
                self._fates[path] = Fate((step or first).change) if first else None
        return self._fates[path]

    @cached_property
    def mainline(self) -> list[Change]:
        """Commits along first parents, the newest first."""
        if self._tree.commit is None:
            return []
        asked = ("rev-list", "--first-parent", "--timestamp", f"-{MAX_COMMITS}")
        output, _ = self._git.attempt(*asked, self._tree.commit, "--")
        rows = (line.split() for line in output.decode().splitlines())
        return [Change(commit, int(time)) for time, commit in rows]

    def around(self, time: float) -> Change | None:
        """The commit that brought in what was written then."""
        later = [change for change in self.mainline if change.time >= time]
        return later[-1] if later else next(iter(self.mainline), None)

    def spread(self, count: int) -> list[Change]:
        """About so many commits, evenly apart, the newest first."""
        step = -(-len(self.mainline) // count) or 1
        return list(dict.fromkeys(self.mainline[::step] + self.mainline[-1:]))

    def blobs_at(self, commit: str) -> dict[str, str]:
        """The id of each file's content. Of an older commit, only what has changed since."""
        if commit == self._tree.commit:
            output, _ = self._git.attempt("ls-tree", "-z", "-r", commit)
            rows = (entry.partition("\t") for entry in os.fsdecode(output).split("\0"))
            return {path: about[12:] for about, _, path in rows if about.startswith("100")}
        asked = ("diff-tree", "-z", "-r", "--no-renames", "--diff-filter=DM", commit)
        output, _ = self._git.attempt(*asked, str(self._tree.commit), "--")
        fields = os.fsdecode(output).split("\0")
        changes = zip(fields[::2], fields[1::2], strict=False)
        return {path: about.split()[2] for about, path in changes if about.startswith(":100")}

    def _step(self, path: str) -> Fate | None:
        if change := self.removed.get(path):
            return Fate(change, self._moves_of([path], change).get(path))
        within = {p: c for p, c in self.removed.items() if p.startswith(f"{path}/")}
        if not within:
            return None
        last = max(within.values(), key=lambda change: change.time)
        gone = [p for p, change in within.items() if change == last]
        moves = self._moves_of(gone, last)
        homes = Counter(_new_home(path, old, new) for old, new in moves.items())
        home, count = homes.most_common(1)[0] if homes else ("", 0)
        # A folder whose files were scattered, or poured into its parent, has no successor.
        is_whole = count * 3 >= len(gone) * 2 and not path.startswith(f"{home}/")
        return Fate(last, home if home and is_whole else None)

    def _deletions(self, commit: str) -> dict[str, Change]:
        # A shallow clone can be deepened, and then the same commit has another past.
        key = "shallow" if self._git.shallow else "deletions"
        held = self._cache.get(_SPACE, ["deletions"]).get(key)
        since, known = json.loads(held) if held else ("", {})
        found = {path: Change(*change) for path, change in known.items()}
        if since == commit:
            return found
        if since and self._git.line("merge-base", since, commit) != since:
            since, found = "", {}
        span = f"{since}..{commit}" if since else commit
        commits, listed = self._git.attempt("rev-list", f"-{MAX_COMMITS}", span, "--")
        asked = ("diff-tree", "--stdin", "-r", "-z", "--no-renames", "--diff-filter=D")
        output, finished = self._git.attempt(
            *asked, "--name-only", "--format=%x01%H %ct", stdin=commits
        )
        for entry in reversed(os.fsdecode(output).split("\x01")[1:]):
            header, *paths = entry.split("\0")
            name, _, time = header.partition(" ")
            if time.isdigit():
                found |= dict.fromkeys(
                    (p.lstrip("\n") for p in paths if p), Change(name, int(time))
                )
        if listed and finished and not self._git.shallow:
            self._cache.put(_SPACE, {key: json.dumps([commit, found]).encode()})
        return found

    @cached_property
    def _positions(self) -> dict[Change, int]:
        return {change: at for at, change in enumerate(self.mainline)}

    def _moves_of(self, paths: list[str], change: Change) -> dict[str, str]:
        own = self._moves.in_commit(change.commit)
        is_unexplained = change.commit and any(path not in own for path in paths)
        moves = ChainMap(own, self._moves_near(change) if is_unexplained else {})
        return {path: moves[path] for path in paths if path in moves}

    def _moves_near(self, change: Change) -> dict[str, str]:
        """Some copy a file in one commit and delete it in another, in either order."""
        landed = change if change in self._positions else self.around(change.time)
        if landed is None:
            return {}
        at = self._positions[landed]
        near = self.mainline[max(at - _STEPS_OF_A_MOVE + 1, 0) : at + _STEPS_OF_A_MOVE + 1]
        return self._moves.between(near[-1].commit, near[0].commit)


def _new_home(folder: str, old: str, new: str) -> str:
    """The folder that stands to `new` as `folder` stood to `old`."""
    depth = old[len(folder) :].count("/")
    return "/".join(new.split("/")[:-depth])
