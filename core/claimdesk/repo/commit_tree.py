"""The files of one commit, read without touching the work tree."""

import os
from collections.abc import Iterable

from claimdesk.errors import Unreadable
from claimdesk.repo.git import Git
from claimdesk.repo.tree import LINK_MODE, MAX_BYTES, SUBMODULE_MODE, Tree, too_large

LACKING = "this clone lacks its content"
_BATCH = 400
_BATCH_FILE_BYTES = 512 * 1024


def read_blobs(git: Git, names: Iterable[str]) -> dict[str, bytes]:
    """Contents by object name (an id, or `commit:path`). What this clone lacks is left out."""
    asked = [name for name in dict.fromkeys(names) if "\n" not in name]
    blobs: dict[str, bytes] = {}
    while asked:
        output, _ = git.attempt("cat-file", "--batch", stdin=os.fsencode("\n".join(asked) + "\n"))
        at = answered = 0
        while (end := output.find(b"\n", at)) >= 0:
            header = output[at:end].split()
            at = end + 1
            if header[-1].isdigit():
                size = int(header[-1])
                if header[1] == b"blob":
                    blobs[asked[answered]] = output[at : at + size]
                at += size + 1
            answered += 1
        asked = asked[answered + 1 :]  # in a partial clone git dies at a blob that it lacks
    return blobs


def blob_sizes(git: Git, blobs: Iterable[str]) -> dict[str, int]:
    output, _ = git.attempt("cat-file", "--batch-check", stdin="\n".join([*blobs, ""]).encode())
    rows = (line.split() for line in output.decode().splitlines())
    return {row[0]: int(row[2]) for row in rows if len(row) == 3}


class CommitTree(Tree):
    """Its `files` hold blob ids."""

    def __init__(self, git: Git, commit: str) -> None:
        super().__init__(git, commit)
        links: dict[str, str] = {}
        for entry in git.names("ls-tree", "-z", "-r", "--full-tree", commit):
            about, _, path = entry.partition("\t")
            mode, _, blob = about.split()
            if mode == SUBMODULE_MODE:
                self.submodules.add(path)
            else:
                (links if mode == LINK_MODE else self.files)[path] = blob
        self._blobs = read_blobs(git, links.values())
        self.links = {p: os.fsdecode(self._blobs.get(blob, b"")) for p, blob in links.items()}
        self._order = list(self.files.values())
        self._position = {blob: at for at, blob in enumerate(self._order)}

    def read(self, path: str, limit: int = MAX_BYTES) -> bytes:
        blob = self.files.get(path)
        if blob is None:
            raise Unreadable(path, "it is not in that commit")
        if blob not in self._blobs:
            self._load(path, blob, limit)
        if blob not in self._blobs:
            raise Unreadable(path, LACKING)
        if len(self._blobs[blob]) > limit:
            raise too_large(path, len(self._blobs[blob]), limit)
        return self._blobs[blob]

    def _load(self, path: str, blob: str, limit: int) -> None:
        # Files are read in runs, so one process also brings the small ones that follow.
        at = self._position[blob]
        sizes = blob_sizes(
            self.git, (b for b in self._order[at : at + _BATCH] if b not in self._blobs)
        )
        if sizes.get(blob, 0) > limit:
            raise too_large(path, sizes[blob], limit)
        wanted = (b for b, size in sizes.items() if b == blob or size <= _BATCH_FILE_BYTES)
        self._blobs.update(read_blobs(self.git, wanted))
