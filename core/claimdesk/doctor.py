"""Checks the ledger against git, and repairs what can be rebuilt."""

from collections.abc import Iterator
from dataclasses import dataclass

from claimdesk import scanning
from claimdesk.errors import ClaimdeskError, StoreUnusable, Unreadable
from claimdesk.index import Index
from claimdesk.ledger import Shelf, records
from claimdesk.ledger.fold import named_in
from claimdesk.ledger.shelf import FOLDER, MAX_RECORD_BYTES
from claimdesk.model import Decision
from claimdesk.repo import state
from claimdesk.repo.commit_tree import CommitTree, read_blobs
from claimdesk.repo.git import Git, literal
from claimdesk.repo.journal import journal_file, replace_file, rescue
from claimdesk.repo.text import decode
from claimdesk.repo.transaction import Transaction
from claimdesk.repo.work_tree import WorkTree
from claimdesk.sources import memories
from claimdesk.store import Store


@dataclass(frozen=True)
class Fault:
    path: str
    cause: str
    remedy: str
    """What was done about it, or what the person must do."""
    repaired: bool = False

    def to_json(self) -> dict[str, str | bool]:
        return dict(vars(self))


@dataclass(frozen=True)
class Doctor:
    git: Git
    store: Store
    index: Index
    transaction: Transaction
    repair: bool

    def faults(self) -> list[Fault]:
        found = [*self._interrupted(), *self._index_lock(), *self._index()]
        found += self._records(WorkTree(self.git))
        tree = WorkTree(self.git)  # with the records that were just restored
        return [*found, *self._config(tree), *self._ledger(tree), *self._shared_memories(tree)]

    def _interrupted(self) -> Iterator[Fault]:
        journal, cause = journal_file(self.git), "A decision was interrupted."
        if not journal.exists():
            return
        if not self.repair:
            yield Fault(str(journal), cause, "It can be finished or rolled back.")
            return
        try:
            with self.transaction.locked() as interrupted:
                if interrupted:  # otherwise it was only under way
                    done = "All of it stands now, or none: see `claimdesk log`."
                    yield Fault(str(journal), cause, done, repaired=True)
        except ClaimdeskError as error:
            yield Fault(str(journal), cause, str(error))

    def _index_lock(self) -> Iterator[Fault]:
        if (lock := self.git.git_dir / "index.lock").exists():
            remedy = "If no git is running, delete it."
            yield Fault(str(lock), "git's index is locked, so nothing can be committed.", remedy)

    def _index(self) -> Iterator[Fault]:
        if file := self.index.damaged():
            if self.repair:
                self.index.erase()
            remedy = "It was deleted, and the next scan" if self.repair else "A scan"
            yield Fault(str(file), "The index is damaged.", f"{remedy} rebuilds it.", self.repair)

    def _config(self, tree: WorkTree) -> Iterator[Fault]:
        try:
            scanning.read_config(tree)
        except ClaimdeskError as error:
            yield Fault(".claimdesk/config.toml", str(error), "Correct it.")

    def _records(self, tree: WorkTree) -> Iterator[Fault]:
        """A record never changes, so the first version that git has of it is the right one."""
        head = CommitTree(self.git, tree.commit).files if tree.commit else {}
        paths = sorted(p for p in {*head, *tree.files} if p.startswith(f"{FOLDER}/"))
        first, dirty = self._first_blobs(), set(state.uncommitted(self.git, [FOLDER]))
        suspects = [p for p in paths if p in dirty or first.get(p) != head.get(p)]
        originals = read_blobs(self.git, (first[p] for p in suspects if p in first))
        for path in (path for path in paths if path.endswith(".json")):
            data = _held(tree, path)
            held, cause = _parsed(path, data)
            original = originals.get(first.get(path, ""))
            right, _ = _parsed(path, original)
            if original and right and not held:
                yield self._restored(path, cause, data, original, committed=path not in dirty)
            elif not held and "upgrade claimdesk" in cause:
                yield Fault(path, cause, "Leave it as it is.")
            elif not held:
                yield Fault(path, cause, "git has no sound version. Correct it or delete it.")
            elif right and held != right:
                remedy = f"To restore it: git cat-file blob {first[path][:12]} > {path}"
                yield Fault(path, "This record was edited after it was committed.", remedy)
            elif path not in head:
                cause = "This decision is not committed, so no other clone has it."
                yield Fault(path, cause, "Commit it with the files that it edited.")

    def _restored(
        self, path: str, cause: str, data: bytes | None, original: bytes, *, committed: bool
    ) -> Fault:
        file = self.git.root / path
        if file.resolve() != file:
            return Fault(path, "It is reached through a symlink.", "Remove the link.")
        if not self.repair:
            return Fault(path, cause, "It can be restored from git.")
        with self.transaction.locked():
            kept = f" What it held is in {rescue(self.git, path, data)}." if data else ""
            replace_file(file, original)
        advice = " Commit it." if committed else ""
        return Fault(path, cause, f"It was restored from git.{advice}{kept}", repaired=True)

    def _first_blobs(self) -> dict[str, str]:
        asked = ("log", "--format=", "--raw", "--no-abbrev", "--no-renames", "--diff-filter=A")
        lines = self.git.attempt(*asked, "--", literal(FOLDER))[0].decode(errors="replace")
        added = (line.partition("\t") for line in lines.splitlines() if line.startswith(":"))
        return {path: about.split()[3] for about, _, path in added}

    def _ledger(self, tree: WorkTree) -> Iterator[Fault]:
        remedy = "Restore the store from a backup, or move it away and `import` an export."
        try:
            self.store.documents()  # reads every row
            ledger = Shelf(tree, self.store).ledger()
        except StoreUnusable as error:
            yield Fault("the store", error.cause, error.advice)
            return
        except ClaimdeskError as error:
            yield Fault("the store", str(error), "Leave it as it is.")
            return
        for notice in ledger.notices:
            if notice.path and not notice.path.startswith(FOLDER):
                yield Fault("the store", f"Decision {notice.path}: {notice.reason}.", remedy)
        for decision in ledger.decisions.values():
            for name in sorted(named_in(decision) - ledger.decisions.keys()):
                cause = f"Decision {decision.id} undoes or closes {name}, which is not here."
                yield Fault(FOLDER, cause, "Merge the branch that holds it, or restore its record.")

    def _shared_memories(self, tree: WorkTree) -> Iterator[Fault]:
        for notice in memories.shared(tree)[1]:
            remedy = "Correct it, or restore it with `git restore`."
            yield Fault(notice.path, _sentence(notice.reason), remedy)


def _held(tree: WorkTree, path: str) -> bytes | None:
    try:
        return tree.read(path, MAX_RECORD_BYTES)
    except Unreadable:
        return None


def _parsed(path: str, data: bytes | None) -> tuple[Decision | None, str]:
    """The decision, or why there is none."""
    if data is None:
        return None, "This record is missing from the work tree."
    try:
        return records.load(path, decode(path, data).content), ""
    except Unreadable as error:
        return None, _sentence(error.cause)


def _sentence(cause: str) -> str:
    return f"{cause[:1].upper()}{cause[1:].rstrip('.')}."
