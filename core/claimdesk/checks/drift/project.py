"""The ground truth: the repository, or an example in it that has a manifest of its own."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, TypeVar, cast

from claimdesk.checks.drift.code import Code, occurrences
from claimdesk.checks.drift.past import Past
from claimdesk.checks.drift.places import Places
from claimdesk.checks.drift.roles import SOURCE, extension
from claimdesk.checks.scan import Scan
from claimdesk.model import Claim, Passage
from claimdesk.repo.commit_tree import read_blobs
from claimdesk.repo.history import Change, History

T = TypeVar("T")
_PASSAGE_CHARACTERS = 300
_MAX_ALIKE = 10
_FEW_SOURCES = 40


class Project:
    def __init__(self, scan: Scan, history: History, code: Code, past: Past, root: str) -> None:
        self.scan, self.tree, self.history, self.root = scan, scan.tree, history, root
        self.code, self.past = code, past
        self._learnt: dict[object, Any] = {}

    def holds(self, path: str) -> bool:
        return not self.root or f"{path}/".startswith(f"{self.root}/")

    @cached_property
    def files(self) -> list[str]:
        return sorted(filter(self.holds, self.tree.files))

    @cached_property
    def places(self) -> Places:
        return Places([*self.files, *filter(self.holds, (*self.tree.links, *self.tree.submodules))])

    @cached_property
    def former_places(self) -> Places:
        return Places([path for path in self.history.removed if self.holds(path)])

    def named(self, *names: str) -> list[str]:
        """Files of these names, the shallowest first."""
        found = (p for name in names for p in self.places.ending(name) if p in self.tree.files)
        return sorted(found, key=lambda path: (path.count("/"), path))

    def text(self, path: str) -> str:
        """Empty for a file that is missing, binary or too large."""
        return self.code.text(path)

    def holders(self, name: str) -> list[str]:
        """Files that may hold a name, in any case. It must have been searched for."""
        return list(filter(self.holds, self.code.holders(name)))

    def has(self, name: str, paths: Iterable[str]) -> bool:
        """Whether any of these files has exactly this name, outside comments."""
        return any(next(occurrences(name, p, self.text(p)), None) is not None for p in paths)

    @cached_property
    def is_small(self) -> bool:
        """So little code that a name in its rules is most likely its own."""
        return 0 < sum(extension(path) in SOURCE for path in self.files) <= _FEW_SOURCES

    def written_before(self, claim: Claim, change: Change) -> bool:
        written = self.scan.dated([claim])[0].recorded_at
        if written and written.timestamp() == change.time:  # scripts make many commits a second
            return self._stood_at(f"{change.commit}^", claim)
        return written is not None and written.timestamp() < change.time

    def _stood_at(self, commit: str, claim: Claim) -> bool:
        return " ".join(claim.text.split()) in " ".join(self.text_at(commit, claim.path).split())

    def as_written(self, claim: Claim, path: str) -> str:
        """A file as it was when the claim was written. Empty if git cannot tell."""
        written = self.scan.dated([claim])[0].recorded_at
        change = self.history.around(written.timestamp()) if written else None
        if not change:
            return ""
        alike = [other for other in self.history.mainline[::-1] if other.time == change.time]
        if len(alike) > 1:
            change = next(
                (c for c in alike[:_MAX_ALIKE] if self._stood_at(c.commit, claim)), change
            )
        return self.text_at(change.commit, path)

    def text_at(self, commit: str, path: str) -> str:
        name = f"{commit}:{path}"
        if name not in self._learnt:
            data = b"" if "\n" in path else read_blobs(self.tree.git, [name]).get(name, b"")
            self._learnt[name] = data.decode(errors="replace")
        return cast(str, self._learnt[name])

    def learn(self, reader: "Callable[[Project], T]") -> T:
        """What a reader makes of the project. It is asked once."""
        if reader not in self._learnt:
            self._learnt[reader] = reader(self)
        return cast(T, self._learnt[reader])

    def passage(self, path: str, offset: int) -> Passage:
        """The line of a file that holds an offset."""
        text, offset = self.text(path), max(offset, 0)
        start = text.rfind("\n", 0, offset) + 1
        line = text[start : start + _PASSAGE_CHARACTERS].partition("\n")[0]
        number = text.count("\n", 0, offset) + 1
        return Passage(title=f"{path}:{number}", text=line.rstrip(), path=path, line=number)
