"""The files on disk."""

import io
import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import accumulate, islice
from pathlib import Path

from claimdesk.errors import Unreadable
from claimdesk.repo.git import Git
from claimdesk.repo.tree import LINK_MODE, MAX_BYTES, SUBMODULE_MODE, Tree, too_large

MAX_PRIVATE_FILES = 20_000
# The coarsest file system counts time in steps of two seconds.
_TICK_SECONDS = 2


def read_file(root: Path, path: str, limit: int = MAX_BYTES) -> bytes:
    """The bytes of a regular file that no symlink leads to. Raises `Unreadable`."""
    file = f"{root}/{path}"
    # The root is resolved already, and resolving it again costs more than the reading.
    steps = accumulate(path.split("/"), "{}/{}".format, initial=str(root))
    if os.path.normpath(file) != file or any(map(os.path.islink, islice(steps, 1, None))):
        raise Unreadable(path, "it is reached through a symlink")
    try:
        status = os.lstat(file)
        if not stat.S_ISREG(status.st_mode):
            raise Unreadable(path, "it is not a regular file")
        if status.st_size > limit:
            raise too_large(path, status.st_size, limit)
        with io.FileIO(file) as opened:
            return opened.readall()
    except OSError as error:
        raise Unreadable(path, error.strerror or str(error)) from None


def _regular_bytes(file: str, limit: int) -> bytes:
    with suppress(OSError):
        status = os.lstat(file)
        if stat.S_ISREG(status.st_mode) and status.st_size <= limit:
            with io.FileIO(file) as opened:
                return opened.readall()
    return b""


class WorkTree(Tree):
    def __init__(self, git: Git) -> None:
        super().__init__(git, git.head())
        self.sparse: dict[str, str] = {}
        self._settled = time.time() - _TICK_SECONDS
        self._prefix = f"{git.root}/"
        for entry in git.names("ls-files", "-z", "-t", "--stage"):
            about, _, path = entry.partition("\t")
            tag, mode, blob, _ = about.split()
            if mode == SUBMODULE_MODE:
                self.submodules.add(path)
            elif not self._add(path, mode) and tag == "S" and mode != LINK_MODE:
                self.sparse[path] = self.files[path] = blob
        for path in git.names("ls-files", "-z", "--others", "--exclude-standard"):
            if path.endswith("/"):  # another repository, inside this one
                self.submodules.add(path[:-1])
            else:
                self._add(path, "")

    def _add(self, path: str, mode: str) -> bool:
        try:
            status = os.lstat(self._prefix + path)
            if stat.S_ISLNK(status.st_mode):
                self.links[path] = str((self.git.root / path).readlink())
            elif mode == LINK_MODE and (target := self._unlinked(path)):
                self.links[path] = target
            elif stat.S_ISREG(status.st_mode):
                self.files[path] = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
                if max(status.st_mtime, status.st_ctime) > self._settled:
                    self.just_changed.add(path)
        except OSError:
            return False
        return True

    def _unlinked(self, path: str) -> str | None:
        # With core.symlinks=false a link is checked out as a file that holds the target's name.
        try:
            content = read_file(self.git.root, path, 4096)
        except Unreadable:
            return None
        return None if b"\n" in content.strip() else os.fsdecode(content.strip())

    def read(self, path: str, limit: int = MAX_BYTES) -> bytes:
        if path not in self.sparse:
            return read_file(self.git.root, path, limit)
        data, finished = self.git.attempt("cat-file", "blob", self.sparse[path])
        if not finished:
            raise Unreadable(path, "it is outside the sparse checkout and was not fetched")
        if len(data) > limit:
            raise too_large(path, len(data), limit)
        return data

    def read_many(self, paths: Iterable[str], limit: int) -> Iterator[tuple[str, bytes]]:
        # Resolving a path costs more than reading it, so each folder is resolved once.
        is_direct = cache(lambda folder: os.path.realpath(folder) == folder)
        for path in paths:
            file = self._prefix + path
            if path in self.sparse or not is_direct(file.rpartition("/")[0]):
                yield from super().read_many([path], limit)
            else:
                yield path, _regular_bytes(file, limit)

    def private_files(self, folders: frozenset[str]) -> list[str]:
        found: list[str] = []
        asked = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
        for entry in self.git.names(*asked):
            if not entry.endswith("/"):
                found.append(entry)
            elif folders.intersection(entry.split("/")):
                found.extend(self._walk(entry))
        return [path for path in dict.fromkeys(found) if path not in self.files]

    def _walk(self, top: str) -> list[str]:
        found: list[str] = []
        for folder, inner, names in os.walk(self._prefix + top):
            if ".git" in inner or ".git" in names or len(found) > MAX_PRIVATE_FILES:
                inner.clear()  # agents keep whole worktrees in their folders
                continue
            found.extend(Path(folder, name).relative_to(self.git.root).as_posix() for name in names)
        return found
