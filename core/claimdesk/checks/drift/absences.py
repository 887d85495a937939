"""What became of a path that is not there, and the finding that says so."""

import difflib
import posixpath
from typing import NamedTuple

from claimdesk.checks.drift.finding import BREAKS, LIKELY, MISLEADS, Finding, Swap
from claimdesk.checks.drift.project import Project
from claimdesk.checks.drift.roles import SOURCE, extension, is_common, role_of
from claimdesk.model import Claim, Passage
from claimdesk.repo.history import Fate
from claimdesk.repo.tree import parents

_MAX_COMPARED = 200


class Absence(NamedTuple):
    """A path that is not there."""

    path: str
    fate: Fate | None = None
    namesake: str | None = None
    """The only file of that name."""

    @property
    def successor(self) -> str | None:
        return (self.fate and self.fate.successor) or self.namesake


def namesake(project: Project, path: str) -> str | None:
    name, parts = posixpath.basename(path), path.split("/")
    stem = path.rpartition(".")[0] if extension(name) in SOURCE else None
    if grown := [f for f in (stem, f"{stem}s") if stem and f in project.tree.folders]:
        return grown[0]  # a module that was split into a folder
    bare = posixpath.splitext(path)[0]
    converted = [p for p in project.places.with_stem(bare) if posixpath.splitext(p)[0] == bare]
    if len(converted) == 1 and bare != path and project.history.fate(path):
        return converted[0]
    found = project.places.ending(name)
    near = [other for other in found if _only_adds_a_level(parts, other.split("/"))]
    if len(near) == 1:
        return near[0]
    if not found and (recased := project.places.recased(path)):
        return recased
    if not found and "." in name and ("/" in path or ".config." in name):
        found = project.places.with_stem(path.rpartition(".")[0])
        found = [p for p in found if (extension(p) in SOURCE) == (extension(path) in SOURCE)]
        return found[0] if len(found) == 1 else None
    return found[0] if len(found) == 1 and "." in name and not is_common(name) else None


def has_grown(project: Project, absence: Absence) -> bool:
    """Whether a module was split into a folder of its name."""
    stem, twin = absence.path.rpartition(".")[0], absence.namesake or ""
    return bool(stem) and twin in project.tree.folders and twin in (stem, f"{stem}s")


def is_followed(project: Project, absence: Absence) -> bool:
    """Whether history shows that its successor is the same thing."""
    path, fate, _ = absence
    if not fate or not fate.successor:
        return _is_heir(project, absence)
    is_renamed = posixpath.basename(path) != posixpath.basename(fate.successor)
    if not (is_renamed and fate.change.commit and fate.successor in project.tree.folders):
        return True
    # A folder whose last files were put into one that was already there did not become it.
    before = f"{fate.change.commit}^:{fate.successor}"
    return not project.tree.git.attempt("cat-file", "-e", before)[1]


def _is_heir(project: Project, absence: Absence) -> bool:
    """Whether a deleted file's namesake came in the same commit, and so is that file, rewritten."""
    _, fate, twin = absence
    if has_grown(project, absence):
        return True
    if not fate or not twin or twin not in project.tree.files:
        return False
    if is_common(twin) and posixpath.dirname(twin) != posixpath.dirname(absence.path):
        return False
    before = f"{fate.change.commit}^" if fate.change.commit else str(project.tree.commit)
    is_new = bool(project.text_at(before, absence.path)) and not project.text_at(before, twin)
    after = project.text_at(fate.change.commit, twin) if fate.change.commit else project.text(twin)
    return is_new and bool(after) and role_of(twin) is role_of(absence.path)


def _nearest(project: Project, path: str) -> str | None:
    folder, name = posixpath.split(path)
    homes = project.places.ending(folder)[:1] if folder else []
    beside = [p.rpartition("/")[2] for p in project.files if p.rpartition("/")[0] in homes]
    return next(iter(difflib.get_close_matches(name, beside[:_MAX_COMPARED], 1, 0.8)), None)


def _only_adds_a_level(parts: list[str], other: list[str]) -> bool:
    tail = other[-len(parts) - 1 :]
    return any(tail[:cut] + tail[cut + 1 :] == parts for cut in range(1, len(parts)))


def finding(
    project: Project,
    claim: Claim,
    written: str,
    absence: Absence,
    swaps: tuple[Swap, ...],
    *,
    is_entry: bool,
) -> Finding:
    path, fate, twin = absence
    cause, shared = _wider_cause(project, absence) or (f"path {path}", None)
    passages = []
    if fate and fate.successor:
        truth = f"renamed to {fate.successor} {fate.change}"
        passages = [Passage(title="Renamed", text=f"-{path}\n+{fate.successor}", is_diff=True)]
    elif fate and has_grown(project, absence):
        truth = f"split into {twin}/ {fate.change}"
    elif fate and twin and _is_heir(project, absence):
        truth = f"replaced by {twin} {fate.change}"
    elif fate:
        truth = f"deleted {fate.change}" + (f"; {twin} has the same name" if twin else "")
    else:
        truth = f"not there, but {twin} is" if twin else "there is no such path"
    if not fate and not twin and (near := _nearest(project, path)):
        truth += f"; the nearest is {near}"
    told = f"Git shows that it was {truth}." if fate else "Git has no record of it either."
    if not fate and project.tree.git.shallow:
        told = "This clone is shallow, so git cannot tell what became of it."
    if twin and not fate:
        told += f" The only match for its name is {twin}."
    return Finding(
        claim=claim,
        subject=written,
        truth=truth,
        reason=f"The repository has no {path}. {told}",
        cause=cause,
        weight=BREAKS if fate else MISLEADS if twin else LIKELY,
        is_proven=bool(fate),
        swaps=swaps,
        passages=tuple(passages),
        void=is_entry and bool(fate) and not absence.successor,
        shared=shared,
        group=f"paths moved {fate.change}" if fate and swaps else _unknown_folder(project, absence),
        changed=path if fate else None,
        change=fate.change if fate and fate.change.commit else None,
    )


def _unknown_folder(project: Project, absence: Absence) -> str | None:
    top, slash, _ = absence.path.partition("/")
    is_unknown = slash and top.strip(".") and not (absence.fate or project.places.ending(top))
    return f"there is no {top}/" if is_unknown and not absence.namesake else None


def _wider_cause(project: Project, absence: Absence) -> tuple[str, str] | None:
    """The move or deletion of a folder that took this path with it: a key, and the truth."""
    path, fate, _ = absence
    if not fate:
        return None
    if fate.successor:
        old, new = path.split("/"), fate.successor.split("/")
        if old[-1] != new[-1] and fate.successor not in project.tree.folders:
            return None
        while old and new and old[-1] == new[-1]:
            old, new = old[:-1], new[:-1]
        source, target = ("/".join(parts or ["."]) + "/" for parts in (old, new))
        if project.tree.exists("/".join(old)):
            truth = f"moved from {source} to {target} {fate.change}"
            return truth, truth
        return f"move {source} {target}", f"{source} was renamed to {target} {fate.change}"
    gone = [p for p in (path, *parents(path)) if not project.tree.exists(p)][-1]
    whole = project.history.fate(gone)
    if not whole or whole.change != fate.change or gone in project.history.removed:
        return None
    return f"path {gone}", f"{gone}/ was deleted {fate.change}"
