"""A unified diff, with line numbers and the changed words marked."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from claimdesk.model import Edit
from claimdesk_console.web.pieces import marking
from claimdesk_console.web.pieces.html import Html, tag

_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_LINE_END = re.compile(r"\r\n|\r|\n")
_CLASSES = {"-": "removed", "+": "added", " ": "kept"}
_WORD = re.compile(r"[\u2e80-\u9fff]|\w+")
_MOST_LINES = 1500
_MOST_COMPARED = 50
_LEAST_LIKENESS = 0.3


class Line(NamedTuple):
    path: str
    sign: str
    number: int | None
    text: str
    is_apart: bool = False
    """Lines above it were left out."""


def diff_view(diff: str) -> Html:
    return _view(_near_changes(list(_lines(diff))))


def edits_view(edits: Iterable[Edit]) -> Html:
    """The spans that a record holds, which have no line numbers."""
    sides = (
        (e.path, sign, text) for e in edits for sign, text in (("-", e.before), ("+", e.after))
    )
    return _view(
        [Line(path, sign, None, line) for path, sign, text in sides for line in text.splitlines()]
    )


def _view(lines: list[Line]) -> Html:
    left_out = len(lines) - _MOST_LINES
    files = groupby(lines[:_MOST_LINES], key=lambda line: line.path)
    return tag(
        "div.diffs",
        (tag("div.diff", path and tag("div.file", path), _rows(list(own))) for path, own in files),
        tag("p.note", f"{left_out:,} more lines are not shown.") if left_out > 0 else None,
    )


def _lines(diff: str) -> Iterator[Line]:
    path, old, new, left, is_apart = "", None, None, 0, False
    for text in _LINE_END.split(diff):
        sign = text[:1]
        # Inside a hunk, a line may look like a header: `--- ` is a removed `-- `.
        if left <= 0 and text.startswith(("--- ", "+++ ", "diff ", "index ")):
            path = text[4:].removeprefix("b/") if sign == "+" else path
        elif hunk := _HUNK.match(text):
            old, new, left = int(hunk[1]), int(hunk[3]), int(hunk[2] or 1) + int(hunk[4] or 1)
            is_apart = True
        elif sign in _CLASSES:
            yield Line(path, sign, old if sign == "-" else new, text[1:], is_apart)
            is_apart = False
            left -= 2 if sign == " " else 1
            if old is not None and new is not None:
                old, new = old + (sign != "+"), new + (sign != "-")


def _near_changes(lines: list[Line]) -> list[Line]:
    """The more places change, the fewer unchanged lines stand around each."""
    changes = [at for at, line in enumerate(lines) if line.sign != " "]
    places = sum(at == 0 or lines[at - 1].sign == " " for at in changes)
    reach = max(0, 3 - places)
    near = {at + step for at in changes for step in range(-reach, reach + 1)}
    return [
        line if at - 1 in near else line._replace(is_apart=True)
        for at, line in enumerate(lines)
        if at in near
    ]


def _rows(lines: list[Line]) -> Iterator[Html]:
    texts = [line.text for line in lines]
    for a, b in _rewordings(lines):
        texts[a], texts[b] = marking.changed(lines[a].text, lines[b].text, brief=True)
    for line, text in zip(lines, texts, strict=True):
        cells = (tag("i", line.number), tag("b", line.sign.replace("-", "−")), tag("span", text))
        yield tag(f"div.line.{_CLASSES[line.sign]}{'.apart' * line.is_apart}", cells)


def _rewordings(lines: list[Line]) -> Iterator[tuple[int, int]]:
    """Each added line with the removed one that it is most like, if it is like any."""
    words = [set(_WORD.findall(line.text)) for line in lines]
    removed: list[int] = []
    for at, line in enumerate(lines):
        if line.sign == "-":
            removed.append(at)
        elif line.sign == " ":
            removed.clear()
        elif removed:
            likeness, source = max(
                (len(words[at] & words[old]) / (len(words[at] | words[old]) or 1), -old)
                for old in removed[-_MOST_COMPARED:]
            )
            if likeness >= _LEAST_LIKENESS:
                removed.remove(-source)
                yield -source, at
