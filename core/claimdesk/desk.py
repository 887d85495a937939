"""The one façade. The console, the command line and scripts all call this."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from claimdesk import inference, scanning
from claimdesk.decisions import aside, committing, elsewhere, evidence, gate
from claimdesk.decisions.listing import excerpt, listed_claims
from claimdesk.decisions.planning import Planned, plan, plan_undo
from claimdesk.decisions.repeats import already_decided
from claimdesk.decisions.sitting import Sitting
from claimdesk.decisions.subjects import claim_named
from claimdesk.errors import BadInput, TextChanged
from claimdesk.homes import models_dir
from claimdesk.index import Guest, Index
from claimdesk.ledger import Shelf
from claimdesk.model import (
    Actor,
    Choice,
    Claim,
    Decision,
    IfUncommitted,
    Item,
    Outcome,
    Passage,
    Preview,
    Progress,
    Reading,
    Role,
    Snapshot,
    Viewer,
    no_progress,
)
from claimdesk.repo import branches, state
from claimdesk.repo.git import Git
from claimdesk.repo.journal import Journal
from claimdesk.repo.transaction import Transaction
from claimdesk.repo.tree import Tree
from claimdesk.repo.work_tree import WorkTree
from claimdesk.reports.history import History
from claimdesk.reports.replay import Replay
from claimdesk.reports.spread import POINTS
from claimdesk.reports.summary import StoredSummary, store_summary, stored_summary
from claimdesk.store import Store

if TYPE_CHECKING:
    from claimdesk.bench.facade import Wiki
    from claimdesk.doctor import Fault
    from claimdesk.memory.cabinet import Cabinet
    from claimdesk.memory.facade import Memories
    from claimdesk.model.bench import Result
    from claimdesk.reports.dashboard import Dashboard
    from claimdesk.review.facade import Reviews


class Desk:
    """One repository. It scans on first use, and again only when `scan` is called."""

    def __init__(self, folder: str | os.PathLike[str] = ".") -> None:
        self._git = Git.find(Path(folder))
        self._index = Index(self._git.root)
        self._store = Store(self._git.root)
        self._transaction = Transaction(self._git, self._keep_private)
        self._lock = threading.RLock()
        self._writers: set[int] = set()
        self._replay_lock = threading.Lock()
        self._latest: Sitting | None = None
        self._asides: dict[str, aside.BranchSitting] = {}
        self._cabinet: Cabinet | None = None
        self._summarised: tuple[Snapshot, StoredSummary] | None = None

    @property
    def root(self) -> Path:
        return self._git.root

    @cached_property
    def memory(self) -> "Memories":
        """What agents remember and recall."""
        from claimdesk.memory.cabinet import Cabinet
        from claimdesk.memory.facade import Memories

        def outdate() -> None:
            self._latest = None

        def caught_up() -> Snapshot:
            with self._lock:
                sitting = self._sitting()
                sitting.catch_up()
                return sitting.snapshot

        parts = self._git, self._store, self._index, self._transaction
        self._cabinet = Cabinet(*parts, outdate, caught_up)
        return Memories(self._cabinet)

    @cached_property
    def wiki(self) -> "Wiki":
        """Cited sources, open questions and the alignment of findings."""
        from claimdesk.bench.facade import Wiki

        return Wiki(self._sitting)

    @cached_property
    def reviews(self) -> "Reviews":
        """Changes that wait for a reviewer, review branches, fetch and push."""
        from claimdesk.review.facade import Reviews

        return Reviews(self._git, self._sitting_on, self._transaction.locked)

    def search(self, viewer: Viewer, query: str, *, limit: int = 20) -> "list[Result]":
        """Claims in any channel, best match first, each with its tensions and decisions."""
        from claimdesk.bench.search import search

        sitting = self._sitting()
        return search(sitting.scan, sitting.snapshot.seen_by(viewer), viewer, query, limit)

    def branch(self) -> str | None:
        """Where a decision would go. None on a detached head."""
        return self._git.branch()

    def head(self) -> str | None:
        """None before the first commit."""
        return self._git.head()

    def actor(self) -> Actor:
        """The person whom git knows here."""
        return state.identity(self._git)

    @staticmethod
    def models_missing() -> str | None:
        """What keeps the optional models from running, and how to add it. None if they can run."""
        return inference.missing(models_dir())

    @staticmethod
    def install_models(progress: Progress = no_progress, viewer: Viewer | None = None) -> list[str]:
        """Downloads the optional models and returns their names. The next scan uses them."""
        (viewer or Viewer()).require(Role.REVIEWER, "add the models")
        return inference.install(models_dir(), progress)

    def scan(
        self, viewer: Viewer, *, progress: Progress = no_progress, models: bool = True
    ) -> Snapshot:
        """Reads the work tree again. `models=False` keeps to the rules, which is quicker."""
        if self._cabinet:
            self._cabinet.drop_files()
        self._index.prepare()
        sitting = self._sit(WorkTree(self._git), self._store, progress, models=models)
        with self._lock:
            sitting.catch_up()  # someone may have decided while it ran
            self._latest = sitting
        return self.snapshot(viewer)

    def check_evidence(self, viewer: Viewer) -> Snapshot:
        """A scan for stale claims alone. It is not kept, and it knows of no other doubt."""
        self._index.prepare()
        tree, store = WorkTree(self._git), self._store
        shelf, only = Shelf(tree, store), ["staleness"]
        scan = scanning.scan(
            tree, shelf.ledger(), self._index, no_progress, checks=only, store=store
        )
        return Sitting(scan, shelf).snapshot.seen_by(viewer)

    def snapshot(self, viewer: Viewer) -> Snapshot:
        """The last scan, with the decisions made since."""
        return self._sitting().snapshot.seen_by(viewer)

    def queue(self, viewer: Viewer) -> list[Item]:
        return self.snapshot(viewer).queue

    def check(
        self,
        viewer: Viewer,
        *,
        base: str | None = None,
        pre_commit: bool = False,
        on_read: Callable[[Reading], None] = lambda reading: None,
    ) -> list[Item]:
        """The items that CI reports, each with its severity; with `base`, those new since then.

        `pre_commit` takes HEAD as the base and asks for no approval, which follows a commit.
        `on_read` is told what was read and skipped.
        """
        base = self._git.head() if pre_commit else base
        if base is None:
            scan = self._sitting().left_over()
            items = gate.reported(scan)
        else:
            self._index.prepare()
            tree, store = WorkTree(self._git), self._store
            parts = tree, Shelf(tree, store).ledger(), self._index, no_progress
            read = scanning.scan(*parts, models=models_dir(), checks=(), store=store)
            scan, items = gate.introduced(read, base, pre_commit=pre_commit)
        found = Snapshot(items=tuple(items), reading=scan.reading, scanned_at=scan.now)
        seen = found.seen_by(viewer)
        on_read(seen.reading)
        return list(seen.items)

    def claims(self, viewer: Viewer, path: str | None = None) -> list[Claim]:
        """Those of one file or folder, or all, each with its doubts."""
        with self._lock:
            sitting = self._sitting()
            return listed_claims(sitting.scan, self.snapshot(viewer), path)

    def surroundings(self, viewer: Viewer, claim: Claim, *, lines: int = 3) -> Passage | None:
        """A claim's lines and those around them, as the file is now."""
        return excerpt(self._sitting().scan.tree, self.snapshot(viewer).reading, claim, lines)

    def claim(self, viewer: Viewer, name: str) -> Claim:
        """By its id, the start of that, or its place: `AGENTS.md:12`."""
        return claim_named(self.snapshot(viewer), name)

    def evidence(self, viewer: Viewer, claim: str) -> list[Passage]:
        """What a claim is bound to."""
        return evidence.held(self._sitting().scan, self.claim(viewer, claim))

    def likely_evidence(self, viewer: Viewer, claim: str) -> list[Passage]:
        """Best first. Each title can be given as a choice's `evidence`."""
        return evidence.suggested(self._sitting().scan, self.claim(viewer, claim))

    def passages(self, viewer: Viewer, names: Sequence[str]) -> list[Passage]:
        """The lines that a choice's `evidence` names. No file that git ignores can be named."""
        return evidence.named(self._sitting().scan, names)

    def log(self, viewer: Viewer) -> list[Decision]:
        """Newest first."""
        ledger = (
            self._latest.scan.ledger
            if self._latest
            else Shelf(WorkTree(self._git), self._store).ledger()
        )
        return [d for d in reversed(ledger.decisions.values()) if all(map(viewer.sees, d.claims))]

    def undone(self) -> frozenset[str]:
        """The ids of the decisions that an undo has reversed."""
        return frozenset(self._sitting().scan.ledger.undone)

    def history(self, points: int = POINTS, *, progress: Progress = no_progress) -> History:
        """The past, replayed from commits. It holds nothing private, so it takes no viewer."""
        with self._replay_lock:
            self._index.prepare()
            return Replay(self._git, self._index).run(points, progress)

    def dashboard(self, viewer: Viewer, history: History) -> "Dashboard":
        """The last scan and a history, as pandas frames."""
        from claimdesk.reports.dashboard import dashboard

        with self._lock:
            sitting = self._sitting()
            scan, snapshot = sitting.scan, sitting.snapshot
        return dashboard(scan, snapshot, viewer, history)

    def summary(self) -> StoredSummary | None:
        """Of this desk's last scan, which it stores; or else the stored one. It never scans."""
        sitting = self._latest
        if sitting is None:
            return stored_summary(self._index)
        snapshot, known = sitting.snapshot, self._summarised
        if known is None or known[0] is not snapshot:
            known = self._summarised = snapshot, store_summary(self._index, sitting.scan, snapshot)
        return known[1]

    def preview(
        self,
        actor: Actor,
        choices: Sequence[Choice],
        *,
        approve: bool = False,
        branch: str | None = None,
    ) -> Preview:
        with self._lock:
            sitting = self._sitting_on(branch)
            planned = plan(actor, sitting.chosen(choices), sitting.workspace(), approve=approve)
            if isinstance(sitting, aside.BranchSitting):
                return aside.preview(planned, sitting.name)
            return committing.preview(planned)

    def decide(
        self,
        actor: Actor,
        choices: Sequence[Choice],
        *,
        expect: str | None = None,
        approve: bool = False,
        if_uncommitted: IfUncommitted = IfUncommitted.REFUSE,
        branch: str | None = None,
    ) -> Outcome:
        """One decision and one commit, however many the choices.

        `expect` is the hash of the preview that the person saw; with it, a repeat changes nothing.
        `approve` approves an edit to a context file in the same step, if the actor may.
        `branch` names a review branch, `claimdesk/*`, to commit to; the work tree is not touched.
        """

        def planned(sitting: Sitting) -> Planned:
            return plan(actor, sitting.chosen(choices), sitting.workspace(), approve=approve)

        return self._write(actor, planned, expect, if_uncommitted, choices, branch)

    def undo(
        self, actor: Actor, decision: str, *, if_uncommitted: IfUncommitted = IfUncommitted.REFUSE
    ) -> Outcome:
        """Reverses a decision, as a new one, on the branch that holds it."""

        def planned(sitting: Sitting) -> Planned:
            return plan_undo(actor, sitting.decision(decision), sitting.workspace())

        branch = elsewhere.branch_with(self._sitting().elsewhere, decision)
        return self._write(actor, planned, None, if_uncommitted, branch=branch)

    def doctor(self, *, repair: bool = True) -> "list[Fault]":
        """Checks the ledger against git, and repairs what can be rebuilt."""
        from claimdesk.doctor import Doctor

        with self._lock:
            self._latest = None
            return Doctor(self._git, self._store, self._index, self._transaction, repair).faults()

    def _sitting(self) -> Sitting:
        if latest := self._latest:  # a reader waits for nobody's commit
            return latest
        with self._lock:
            if self._latest is None:
                self._index.prepare()
                self._latest = self._sit(WorkTree(self._git), self._store, no_progress)
            return self._latest

    def _sitting_on(self, branch: str | None) -> Sitting:
        with self._lock:
            current = self._sitting()
            if branch is None or branch == self._git.branch():
                return current
            commit, known = branches.start_of(self._git, branch), self._asides.get(branch)
            if known is None or known.current is not current or known.commit != commit:
                known = self._asides[branch] = aside.BranchSitting(current, branch, commit)
            return known

    def _sit(
        self, tree: Tree, store: Store | None, progress: Progress, *, models: bool = True
    ) -> Sitting:
        shelf = Shelf(tree, store)
        folder = models_dir() if models else None
        cache = self._index if isinstance(tree, WorkTree) else Guest(self._index)
        scan = scanning.scan(tree, shelf.ledger(), cache, progress, models=folder, store=store)
        return Sitting(scan, shelf, self._lock)

    def _keep_private(self, journal: Journal) -> None:
        from claimdesk.memory.keeping import keep_decision

        keep_decision(self._git, self._store, journal)

    def _write(
        self,
        actor: Actor,
        make_plan: Callable[[Sitting], Planned],
        expect: str | None,
        if_uncommitted: IfUncommitted,
        choices: Sequence[Choice] = (),
        branch: str | None = None,
    ) -> Outcome:
        actor.require(Role.LIBRARIAN, "decide or undo")
        with self._turn() as recovered:
            if recovered:
                self._latest = None
            self._sitting().catch_up()
            sitting = self._sitting_on(branch)
            if expect and (done := sitting.repeated(choices, expect)):
                outcome = self._repeat(actor, done, sitting)
            else:
                planned = make_plan(sitting)
                if expect and expect != planned.decision.preview:
                    raise TextChanged("The decision is no longer the one previewed. Look again.")
                outcome = self._carry_out(planned, actor, if_uncommitted, sitting)
                self._sitting().catch_up(defer=len(self._writers) > 1 and not outcome.branch)
            return replace(outcome, change=self._sitting_on(branch).change_of(outcome.decision))

    @contextmanager
    def _turn(self) -> Iterator[bool]:
        """One writer at a time, among threads, processes and servers."""
        self._writers.add(threading.get_ident())
        try:
            with self._lock, self._transaction.locked() as recovered, self._store.turn():
                yield recovered
        finally:
            self._writers.discard(threading.get_ident())

    def _repeat(self, actor: Actor, done: Decision, sitting: Sitting) -> Outcome:
        branch = sitting.name if isinstance(sitting, aside.BranchSitting) else None
        if done.actor != actor.email:
            raise already_decided(done, done.action, branch)
        commit = self._transaction.commit_of(
            done.id, tip=sitting.scan.tree.commit if branch else None
        )
        return Outcome(decision=done.id, commit=commit, branch=branch)

    def _carry_out(
        self, planned: Planned, actor: Actor, if_uncommitted: IfUncommitted, sitting: Sitting
    ) -> Outcome:
        if isinstance(sitting, aside.BranchSitting):
            if if_uncommitted is not IfUncommitted.REFUSE:
                raise BadInput("A review branch takes neither --no-commit nor --commit-first.")
            return aside.carry_out(planned, actor, sitting)
        if planned.decision.private:
            self._store.prepare()
        return committing.carry_out(planned, actor, if_uncommitted, self._transaction)
