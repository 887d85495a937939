"""Turns writes into one commit: all of them, or none.

It uses the real index and `git commit --only`, so hooks and signing run and the user's staged
work stays staged. docs/architecture.md lists the ways that do not work.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from claimdesk.errors import Refused, TextChanged
from claimdesk.model import Actor
from claimdesk.repo.git import Git, literal
from claimdesk.repo.journal import Journal, Write, journal_file, partial_of, replace_file, rescue
from claimdesk.repo.running import apart, authored_by
from claimdesk.repo.state import operation_in_progress

TRAILER = "Claimdesk-Decision"
_LOCK_SECONDS = 60
_INDEX_LOCK_SECONDS = 5
_UNFINISHED = "Put that right, then run `claimdesk doctor` to clear up the unfinished decision."


class Transaction:
    def __init__(self, git: Git, keep_private: Callable[[Journal], None]) -> None:
        self._git = git
        self._keep_private = keep_private
        self._journal = journal_file(git)

    @contextmanager
    def locked(self) -> Iterator[bool]:
        """Holds the write lock. Yields whether an interrupted decision had to be cleared up."""
        from filelock import FileLock, Timeout

        try:
            self._journal.parent.mkdir(mode=0o700, exist_ok=True)
            with FileLock(self._journal.with_name("lock"), timeout=_LOCK_SECONDS):
                interrupted = self._journal.exists()
                if interrupted:
                    self._recover(Journal.load(self._journal))
                yield interrupted
        except Timeout:
            raise Refused("Another decision is still being committed. Try again.") from None
        except OSError as error:
            cause = f"Could not write {error.filename or f'to {self._git.root}'}: {error.strerror}."
            advice = _UNFINISHED if self._journal.exists() else "Put that right and try again."
            raise Refused(f"{cause} {advice}") from None

    def commit_as_they_are(self, paths: Sequence[str], message: str, actor: Actor) -> None:
        self._ready()
        tracked = self._git.names("ls-files", "-z", "--", *map(literal, paths))
        new = [path for path in paths if path not in tracked]
        try:
            self._commit(paths, new, message, actor)
        except Refused:
            self._unstage(new)
            raise

    def apply(self, journal: Journal, message: str, actor: Actor) -> tuple[str | None, list[str]]:
        """The commit, if one was asked for, and what hooks did to it."""
        if journal.committed_paths:
            self._ready()
        for write in journal.writes:
            if write.before is not None and self._on_disk(write) is None:
                self._bring_in(write.path)
            if self._on_disk(write) != write.before:
                raise TextChanged(f"{write.path} changed just now. Look at the item again.")
        journal.save(self._journal)
        # Ctrl-C is not caught: git goes on in its own session, and the next write clears up.
        try:
            for write in journal.writes:
                replace_file(self._git.root / write.path, write.after)
            if journal.committed_paths:
                message = f"{message}\n\n{TRAILER}: {journal.decision}\n"
                self._commit(journal.committed_paths, _created(journal), message, actor)
            else:
                self._finish(journal)
                return None, []
        except Exception as error:
            if not self.commit_of(journal.decision, journal.head):
                if rescued := self._roll_back(journal):
                    raise Refused("\n".join([str(error), *rescued])) from error
                raise
        self._finish(journal)
        commit = self.commit_of(journal.decision, journal.head) or self._git.head()
        return commit, self._after_hooks(journal, str(commit))

    def commit_of(
        self, decision: str, since: str | None = None, tip: str | None = None
    ) -> str | None:
        """Looked up each time: a record never names a commit, which a rebase would change."""
        span = f"{since}..HEAD" if since else tip or "HEAD"
        trailer = f"--grep={TRAILER}: {decision}"
        record = f".claimdesk/decisions/{decision}.json"
        return self._git.line("rev-list", "-1", "-F", trailer, span, "--") or self._git.line(
            "rev-list", "-1", span, "--", literal(record)
        )

    def _on_disk(self, write: Write) -> bytes | None:
        file = self._git.root / write.path
        if os.path.realpath(file) != str(file) or ".git" in write.path.lower().split("/"):
            raise Refused(f"{write.path} leads out of the work tree, so it is not written.")
        return file.read_bytes() if file.exists() else None

    def _bring_in(self, path: str) -> None:
        """A file outside a sparse checkout is read from git, but must be on disk to be edited."""
        if self._git.names("ls-files", "-z", "-t", "--", literal(path)) == [f"S {path}"]:
            self._run("restore", "--ignore-skip-worktree-bits", "--", literal(path))

    def _ready(self) -> None:
        if operation := operation_in_progress(self._git):
            raise Refused(
                f"A {operation} is in progress. Finish or abort it first, "
                "or apply the decision without committing (--no-commit)."
            )
        self._await_index()

    def _await_index(self) -> None:
        lock = self._git.git_dir / "index.lock"
        deadline = time.monotonic() + _INDEX_LOCK_SECONDS
        while lock.exists():
            if time.monotonic() > deadline:
                raise Refused(f"git is busy: {lock} exists. If no git is running, delete it.")
            time.sleep(0.05)

    def _commit(self, paths: Sequence[str], new: Sequence[str], message: str, actor: Actor) -> None:
        author = authored_by(actor)
        if new:
            # Forced, since a rule such as `.*` ignores .claimdesk/ by accident.
            self._run("add", "--intent-to-add", "--force", "--sparse", "--", *map(literal, new))
        self._run("commit", "-q", "--only", "-m", message, "--", *map(literal, paths), **author)

    def _run(self, *args: str, **variables: str) -> None:
        # git 2.39 crashes when it adds a file to a folder that a sparse index has folded.
        status, printed, said = apart(self._git, ("-c", "index.sparse=false", *args), variables)
        if status:
            told = f"{printed}\n{said}".strip()[-4000:]
            raise Refused(f"git {args[0]} or a hook refused, so nothing changed.\n{told}".strip())

    def _unstage(self, paths: Sequence[str]) -> None:
        if paths:
            self._run("update-index", "--force-remove", "--", *paths)

    def _finish(self, journal: Journal) -> None:
        if journal.private_record:
            try:
                self._keep_private(journal)
            except Refused:
                self._journal.unlink()  # trying again would be refused again
                raise
        self._journal.unlink()

    def _roll_back(self, journal: Journal) -> list[str]:
        """Says where it kept what a hook, or a person during a slow one, wrote meanwhile."""
        rescued = []
        for write in reversed(journal.writes):  # on a full disk, removing the record makes room
            data = self._on_disk(write)
            if data is not None and data not in (write.before, write.after):
                copy = rescue(self._git, write.path, data)
                rescued.append(f"{write.path} was edited meanwhile. That version is in {copy}.")
            if data != write.before:
                replace_file(self._git.root / write.path, write.before)
        try:
            if created := _created(journal):
                self._unstage(self._git.names("ls-files", "-z", "--", *map(literal, created)))
        except Refused as error:
            raise Refused(f"{error}\n{_UNFINISHED}") from None
        self._journal.unlink(missing_ok=True)
        return rescued

    def _recover(self, journal: Journal) -> None:
        self._await_index()  # the dead process's git may still be in a hook
        for write in journal.writes:
            self._on_disk(write)  # refuses a path that leads out
            partial_of(self._git.root / write.path).unlink(missing_ok=True)
        if journal.committed_paths and self.commit_of(journal.decision, journal.head):
            self._finish(journal)
            return
        found = [(write, self._on_disk(write)) for write in journal.writes]
        untouched = all(data in (write.before, write.after) for write, data in found)
        if untouched and journal.committed_paths and not self._committed_since(journal):
            self._roll_back(journal)
            return
        # Someone has worked on top of it, and a rollback would lose that. Finish, uncommitted.
        for write, data in found:
            if data == write.before:
                replace_file(self._git.root / write.path, write.after)
        self._finish(journal)

    def _committed_since(self, journal: Journal) -> bool:
        span = f"{journal.head}..HEAD" if journal.head else "HEAD"
        paths = map(literal, journal.committed_paths)
        return bool(self._git.line("rev-list", "-1", span, "--", *paths))

    def _after_hooks(self, journal: Journal, commit: str) -> list[str]:
        asked = ("diff-tree", "-z", "-r", "--root", "--no-commit-id", "--name-only", commit)
        added = [path for path in self._git.names(*asked) if path not in journal.committed_paths]
        changed = [write.path for write in journal.writes if self._on_disk(write) != write.after]
        if added or changed:
            # A hook stages into git's temporary index, which leaves the real one behind.
            self._run("reset", "-q", "--", *map(literal, added + changed))
        return [f"A hook added {path} to the commit." for path in added] + [
            f"A hook rewrote {path}." for path in changed
        ]


def _created(journal: Journal) -> list[str]:
    return [
        w.path for w in journal.writes if w.before is None and w.path in journal.committed_paths
    ]
