"""CSV as spreadsheets save it: any common separator, perhaps with a title above the header."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from claimdesk.memory.bridges import columns
from claimdesk.memory.bridges.row import Row
from claimdesk.repo.text import split_lines

_SEPARATORS = ",;\t|"
_MOST_TITLE_LINES = 30
_MOST_LINES_A_ROW = 200
_ROW = re.compile(r"""[,;|\s]*+((?:[^"\n]++|"[^"]*+"?)*+)""")


def at_least(text: str) -> int:
    """How many rows it has for sure, without making any."""
    return sum(1 for found in _ROW.finditer(text) if found[1]) - _MOST_TITLE_LINES


def rows(text: str) -> Iterator[Row]:
    """None if no header names a column of text."""
    lines = split_lines(text.rstrip("\x1a"))
    header = _header(lines)
    if header is None:
        return
    at, separator, names = header
    while at < len(lines):
        place = f"line {at + 1}"
        cells, taken = _cells(lines, at, separator)
        at += taken
        if cells is None:
            yield Row(place, {}, fault="a quotation mark in it is never closed")
        elif len(names) == 1 and len(cells) > 1:  # one column needs no quotes around its commas
            yield Row(place, {names[0]: lines[at - 1].strip().rstrip(separator)})
        elif any(cell.strip() for cell in cells[len(names) :]):
            fault = f"it has {len(cells)} cells under {len(names)} columns; quote its text"
            yield Row(place, {}, fault=fault)
        elif any(map(str.strip, cells)) and _names(cells) != names:
            # Of two columns with one name, the first counts.
            yield Row(place, dict(reversed(list(zip(names, cells, strict=False)))))


def _header(lines: Sequence[str]) -> tuple[int, str, list[str]] | None:
    """The line that names most of our columns, as where the rows start, a separator and names."""
    best, most = None, 0
    for at in range(min(len(lines), _MOST_TITLE_LINES)):
        for separator in _SEPARATORS:
            cells, taken = _cells(lines, at, separator)
            names = _names(cells or [])
            known = len(set(map(columns.field_of, names)) - {None})
            if known > most and columns.has_text(names):
                best, most = (at + taken, separator, names), known
    return best


def _names(cells: Sequence[str]) -> list[str]:
    names = [cell.strip("\ufeff \t\xa0") for cell in cells]
    while names and not names[-1]:
        names.pop()
    return names


def _cells(lines: Sequence[str], at: int, separator: str) -> tuple[list[str] | None, int]:
    """One row and the number of its lines. A stray quote must not swallow the rows after it."""
    ahead = islice((lines[one] for one in range(at, len(lines))), _MOST_LINES_A_ROW)
    reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        if lines[at].count('"') % 2:
            return None, 1
    try:
        return next(csv.reader([lines[at]], delimiter=separator, skipinitialspace=True)), 1
    except csv.Error:  # a cell is over the module's limit, which is far over a memory's
        return [lines[at]], 1
