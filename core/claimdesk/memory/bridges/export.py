"""A file to import, as rows, whether it is JSON, JSON Lines, CSV or SQLite."""

import json
import sqlite3
import stat
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from claimdesk.errors import Unreadable
from claimdesk.memory.bridges import columns, delimited
from claimdesk.memory.bridges.row import Row
from claimdesk.repo.text import decode, split_lines

MAX_BYTES = 256 * 1024 * 1024
MAX_ROWS = 500_000
MAX_DEPTH = 64
_SQLITE = b"SQLite format 3\0"
_SAMPLED = 200
_MOST_WRAPPERS = 3
_LISTS = {"", "results", "memories", "items", "data", "facts", "records", "rows"}
_TOO_DEEP = f"it is nested more than {MAX_DEPTH} levels deep"
_BLANK = "\ufeff\x1a \t\r\n"
_DECODER = json.JSONDecoder(strict=False)


class Export:
    def __init__(self, path: Path, dates: str | None = None) -> None:
        self.path, self.name, self.dates = path, path.name, dates
        try:
            about = path.stat()
            if not stat.S_ISREG(about.st_mode):
                raise self.unreadable("it is not a regular file")
            with path.open("rb") as stream:
                self.is_database = stream.read(len(_SQLITE)) == _SQLITE
        except OSError as error:
            raise Unreadable(str(path), error.strerror or "it cannot be read") from None
        self.modified = datetime.fromtimestamp(about.st_mtime, UTC)
        if about.st_size > MAX_BYTES and not self.is_database:
            raise self.unreadable(f"it is over {MAX_BYTES >> 20} MB. Export it in parts")

    def unreadable(self, cause: str) -> Unreadable:
        return Unreadable(self.name, cause)

    @cached_property
    def text(self) -> str:
        return "" if self.is_database else decode(self.name, self.path.read_bytes()).content

    @cached_property
    def document(self) -> Any:
        """The whole file as JSON, or the error that says why it is not."""
        return _parsed(self.text.strip(_BLANK))

    @cached_property
    def rows(self) -> list[Row]:
        """None for a database, whose reader asks for a `table`."""
        return self._limited(self._rows())

    def has(self, *keys: str) -> bool:
        """Whether one of the first rows has all of these keys."""
        return any(all(key in row.values for key in keys) for row in self.rows[:_SAMPLED])

    def has_table(self, name: str, *wanted: str) -> bool:
        if not self.is_database:
            return False
        query = (
            "SELECT c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND t.name = ?"
        )
        return set(wanted) <= {found["name"] for found in self._query(query, name)}

    def tables(self) -> list[str]:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND sql NOT LIKE '%VIRTUAL%'"
        return [found["name"] for found in self._query(query)] if self.is_database else []

    def table(self, name: str, *wanted: str) -> list[Row]:
        quoted = name.replace('"', '""')
        found = self._query(f'SELECT {", ".join(wanted) or "*"} FROM "{quoted}"')
        return self._limited(Row(f"row {at}", values) for at, values in enumerate(found, 1))

    def _limited(self, rows: Iterator[Row]) -> list[Row]:
        found = list(islice(rows, MAX_ROWS + 1))
        self._admit(len(found))
        return [row._replace(dates=self.dates) for row in found] if self.dates else found

    def _admit(self, rows: int) -> None:
        if rows > MAX_ROWS:
            raise self.unreadable(f"it has over {MAX_ROWS:,} rows. Export it in parts")

    def _query(self, query: str, *values: str) -> Iterator[dict[str, Any]]:
        path = self.path.resolve()
        # Only "immutable" leaves no file beside it, but that would miss what a log still holds.
        is_open = any(Path(f"{path}-{log}").exists() for log in ("wal", "journal"))
        address = f"{path.as_uri()}?{'mode=ro' if is_open else 'immutable=1'}"
        try:
            with closing(sqlite3.connect(address, uri=True)) as db:
                db.execute("PRAGMA trusted_schema = OFF")
                db.row_factory = sqlite3.Row
                db.text_factory = lambda data: data.decode(errors="surrogateescape")
                yield from map(dict, db.execute(query, values))
        except sqlite3.Error as error:
            raise self.unreadable(f"SQLite cannot read it: {error}") from None

    def _rows(self) -> Iterator[Row]:
        start = self.text.lstrip(_BLANK)[:1]
        is_named = self.path.suffix.lower() in (".json", ".jsonl", ".ndjson")
        if not start:
            return
        is_table = start not in "[{" and not is_named
        if self.text.count("\n") > MAX_ROWS:  # counted first, since rows take far more memory
            self._admit(delimited.at_least(self.text) if is_table else self.text.count("\n{"))
        if is_table:
            yield from delimited.rows(self.text)
        elif not isinstance(self.document, ValueError):
            yield from _unwrapped(self.document, "")
        else:
            yield from self._lines(self.document)

    def _lines(self, whole: ValueError) -> Iterator[Row]:
        """JSON Lines, in which a broken line loses only itself."""
        lines = split_lines(self.text)
        numbered = [(at, line) for at, line in enumerate(lines, 1) if line.strip("\x1a \t\r\n")]
        sample = [_parsed(line) for _, line in numbered[:_SAMPLED]]
        is_spread = numbered[0][1].strip() in ("[", "{", "[{")
        if is_spread or not any(isinstance(value, dict) for value in sample):
            raise self.unreadable(str(whole))
        for at, line in numbered:
            value = _parsed(line.lstrip("\ufeff"))
            if isinstance(value, ValueError):
                yield Row(f"line {at}", {}, fault=str(value).replace("line 1 ", ""))
            elif isinstance(value, dict | list):
                yield from _unwrapped(value, f"line {at}")
            else:
                yield _row(value, f"line {at}")


def beside(export: Export, given: Sequence[Export], *words: str) -> Iterator[Export]:
    """Other files of the same export: those given with it, and those so named in its folder."""
    yield from (other for other in given if other is not export)
    known = {other.path.resolve() for other in (export, *given)}
    try:
        paths = sorted(export.path.parent.iterdir())
    except OSError:
        return
    for path in paths:
        is_named = any(word in path.name.lower() for word in words)
        is_data = path.suffix.lower() in (".json", ".jsonl", ".csv", ".db")
        if is_named and is_data and not path.is_symlink() and path.resolve() not in known:
            try:
                yield Export(path, export.dates)
            except Unreadable:
                continue


def _parsed(text: str) -> Any:
    try:
        return _DECODER.decode(text)
    except RecursionError:
        return ValueError(_TOO_DEEP)
    except ValueError as error:
        return ValueError(f"it is not valid JSON: {str(error).split(' (char')[0]}")


def _unwrapped(value: Any, place: str, key: str = "", depth: int = 0) -> Iterator[Row]:
    """The records of a list, or of the lists in an envelope such as `{"results": [...]}`."""
    if isinstance(value, list):
        if key in _LISTS or any(isinstance(one, dict) for one in value):
            for at, one in enumerate(value, 1):
                here = f"{place}, " * bool(place) + f"{key[:40] or 'record'} {at}"
                is_page = isinstance(one, dict) and isinstance(one.get("results"), list)
                if is_page and depth < _MOST_WRAPPERS:
                    yield from _unwrapped(one, here, key, depth + 1)
                else:
                    yield _row(one, here, key)
    elif not isinstance(value, dict):
        yield from [_row(value, place or "record 1")] * (depth == 0)
    elif columns.is_record(value) or depth >= _MOST_WRAPPERS:
        yield _row(value, place or key[:40] or "record 1")
    else:
        owner = columns.owner_of(value)
        inner = [r for k, v in value.items() for r in _unwrapped(v, place, k, depth + 1)]
        yield from (row._replace(values=owner | dict(row.values)) for row in inner)
        if not inner and depth == 0 and not any(v == [] for v in value.values()):
            yield _row(value, place or "record 1")


def _row(value: Any, place: str, group: str = "") -> Row:
    if isinstance(value, str):
        return Row(place, {"text": value}, group)
    if not isinstance(value, dict):
        return Row(place, {}, fault="it is not a JSON object")
    level = [value]
    for _ in range(MAX_DEPTH):
        inner = (v for one in level for v in (one.values() if isinstance(one, dict) else one))
        if not (level := [v for v in inner if isinstance(v, dict | list)]):  # type: ignore[misc]
            return Row(place, value, group)
    return Row(place, {}, fault=_TOO_DEEP)
