"""Entries of a drawn directory tree that are not there."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, takewhile
from typing import NamedTuple

from claimdesk.checks.drift import absences, cues, excuses
from claimdesk.checks.drift.absences import Absence
from claimdesk.checks.drift.finding import Finding, Probing, Search
from claimdesk.checks.drift.page import Page
from claimdesk.checks.drift.statement import Stance, Statement, is_placeholder
from claimdesk.model import Form

_ENTRY = re.compile(r"(?:[\s│├└─━┃┣┗|`+\\📁📂📄]|-+(?=[ -])|(?<=-)-)*+(\S+)(.*)")
_NAME = re.compile(r"/?[\w.@\[(][\w.@\[\]()+$/-]*")
_FEW = 3
_ANY_OF_A_KIND = re.compile(r"/(?:\{\w+\}|<[\w-]+>)/?$")
_REMARK = re.compile(r"\s*$|\s+(?:[#(←—–:-]|//|<-)|\s{2}")


class Entry(NamedTuple):
    statement: Statement
    written: str
    column: int
    parts: tuple[str, ...]
    """From the top of the drawing. A part that is no name is empty."""


def probe(page: Page) -> Probing:
    lines = (s for s in page.statements if s.claim.form is Form.TREE)
    drawings = [list(_entries(drawn)) for _, drawn in groupby(lines, lambda s: s.claim.block)]
    names = {posixpath.basename(entry.parts[-1]) for entries in drawings for entry in entries}
    yield Search(names - {""})
    for entries in drawings:
        absent = {entry: _finding(page, entry, path) for entry, path in _missing(page, entries)}
        found = {entry: finding for entry, finding in absent.items() if finding}
        for entry, finding in zip(found, _merged(list(found.values())), strict=True):
            yield finding
            if finding.void:  # what is drawn inside a folder goes with it
                yield from (
                    replace(finding, claim=e.statement.claim) for e in _inside(entry, entries)
                )


def _inside(entry: Entry, entries: list[Entry]) -> Iterator[Entry]:
    return takewhile(lambda other: other.column > entry.column, entries[entries.index(entry) + 1 :])


def _merged(findings: list[Finding]) -> list[Finding]:
    """Many entries that git never held have one cause: the drawing was not made from the files."""
    unknown = [finding for finding in findings if not finding.is_proven]
    if len(unknown) <= _FEW:
        return findings
    first = unknown[0].claim
    truth = f"{len(unknown)} entries of the drawn tree are not there"
    reason = f"Neither the repository nor its history has {', '.join(f.subject for f in unknown)}."
    cause = f"drawing {first.path} {first.block}"
    return [
        f if f.is_proven else replace(f, truth=truth, summary=truth, reason=reason, cause=cause)
        for f in findings
    ]


def _entries(drawn: Iterator[Statement]) -> Iterator[Entry]:
    above: list[Entry] = []
    for statement in drawn:
        found = _ENTRY.match(statement.text)
        if not found or found[1].startswith(("#", "//")):
            continue
        written, column = found[1], found.start(1)
        while above and above[-1].column >= column:
            above.pop()
        is_name = _NAME.fullmatch(written) and "..." not in written and _REMARK.match(found[2])
        name = written.strip("/").removeprefix("./") if is_name else ""
        above.append(Entry(statement, written, column, (*(above[-1].parts if above else ()), name)))
        yield above[-1]


def _missing(page: Page, entries: list[Entry]) -> Iterator[tuple[Entry, str]]:
    """Each topmost entry that is absent, with its path."""
    if not entries or entries[0].statement.setting is Stance.SILENT:
        return
    tree = page.project.tree
    placed = _placed(page, entries)
    there = sum(map(tree.exists, placed.values()))
    absent = {e: path for e, path in placed.items() if path != "." and not tree.exists(path)}
    once = sum(bool(page.project.history.fate(path)) for path in absent.values())
    if (there + once) * 2 < len(placed) or not there + once:
        return
    gone = set(absent.values())
    # With many entries that never existed, it sketches a layout to follow.
    is_a_sketch = len(absent) - once > max(_FEW, len(placed) // 4)
    # A drawing of what many folders hold need not be whole in any one.
    top = entries[0].parts[0]
    is_one_of_many = top not in tree.folders and len(page.project.places.ending(top)) > 1
    is_a_sketch |= bool(_ANY_OF_A_KIND.search(entries[0].written)) or (
        is_one_of_many and not page.directory and len(entries[-1].parts) > 1 and top != "src"
    )
    for entry, path in absent.items():
        if posixpath.dirname(path) in tree.files:  # what hangs below a file is what it imports
            continue
        if is_a_sketch and not page.project.history.fate(path):
            continue
        is_topmost = not any(path.startswith(f"{other}/") for other in gone)
        if is_topmost and not any(
            path.startswith(f"{p}/") for p in (*tree.links, *tree.submodules)
        ):
            yield entry, path


def _placed(page: Page, entries: list[Entry]) -> dict[Entry, str]:
    """The reading under which most of the drawing is true. Its first line may be only a title."""
    project = page.project
    has_title = sum(len(entry.parts) == 1 for entry in entries) == 1 and len(entries[0].parts) == 1
    best: tuple[float, dict[Entry, str]] = (0, {})
    top, _, rest = entries[0].parts[0].partition("/")
    is_a_path = rest and top in project.tree.folders
    for skipped in (0, 1) if has_title and not is_a_path else (0,):
        named = {e: "/".join(e.parts[skipped:]) for e in entries if all(e.parts[skipped:] or [""])}
        homes = Counter(
            match.removesuffix(path).rstrip("/")
            for path in named.values()
            for match in project.places.ending(path)[:50]
        )
        others = [home for home, count in homes.most_common(3) if count > 1]
        for base in (*page.bases, *others):
            placed = {e: posixpath.normpath(posixpath.join(base, p)) for e, p in named.items()}
            score: float = sum(map(project.tree.exists, placed.values()))
            if score < len(placed):
                removed, folders = project.history.removed, project.former_places.folders
                lost = (p for p in placed.values() if not project.tree.exists(p))
                score += 0.9 * sum(path in removed or path in folders for path in lost)
            best = max(best, (score, placed), key=lambda reading: reading[0])
    return best[1]


def _finding(page: Page, entry: Entry, path: str) -> Finding | None:
    project, statement = page.project, entry.statement
    remark = statement.lower[entry.column + len(entry.written) :]
    if cues.DENIED_AFTER.search(remark) or excuses.is_made_locally(project, path, [path]):
        return None
    fate = project.history.fate(path)
    if not fate and (
        statement.setting is not Stance.ASSERTED
        or is_placeholder("/".join(entry.parts))
        or "[" in entry.written
        or not re.search(r"[./]", entry.written)
        or project.places.with_stem(path)
        or cues.ILLUSTRATED_BEFORE.search(remark)
        or cues.SUPPOSED_BEFORE.search(remark)
        or cues.EMPTY.search(remark)
        or excuses.may_be_empty(project, path)
        or excuses.is_a_tools_own(project, path)
        or excuses.is_known_to_code(project, path)
    ):
        return None
    absence = Absence(
        path, fate, None if fate and fate.successor else absences.namesake(project, path)
    )
    parent, new = path.removesuffix(entry.parts[-1]), absence.successor or ""
    swaps = []
    is_certain = absences.is_followed(project, absence) if fate else new.lower() == path.lower()
    if is_certain and new.startswith(parent):
        new += "/" * (new in project.tree.folders and not entry.written.endswith("/"))
        start = entry.column + entry.written.find(entry.parts[-1])
        swaps = [(start, start + len(entry.parts[-1]), new[len(parent) :])]
    found = absences.finding(
        project, statement.claim, entry.written, absence, tuple(swaps), is_entry=True
    )
    is_void = not absence.successor
    group = f"entries of a tree in {statement.claim.path}" if is_void else found.group
    return replace(found, summary=f"{path}: {found.truth}", void=is_void, group=group)
