"""mem0: what `get_all`, `search` and `history` return, and the history database."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from claimdesk.errors import BadInput
from claimdesk.memory.bridges.export import Export, beside
from claimdesk.memory.bridges.reader import Intake, ending, single
from claimdesk.memory.bridges.row import Row
from claimdesk.memory.importing import UNKNOWN, History, Incoming
from claimdesk.model.memory import Edge, Status
from claimdesk.model.times import now

NAME = "mem0"
_EVENT = ("memory_id", "old_memory", "new_memory", "event", "created_at", "updated_at")


def recognises(export: Export) -> bool:
    marks = ("hash", "categories", "expiration_date", "updated_at")
    is_listing = any(export.has("id", "memory", mark) for mark in marks)
    in_results = export.has("id", "memory") and export.rows[0].group == "results"
    return is_listing or in_results or _is_history(export)


def read(export: Export, intake: Intake) -> Iterator[Incoming]:
    """A listing has the owners and the history has the past, so each is looked up for the other."""
    if not _is_history(export):
        return records(export.name, export.rows, intake, _rows_beside(export, intake, "history"))
    listed = {str(row.values.get("id")): row for row in _rows_beside(export, intake, "get_all")}
    rows = rows_of(export)
    past = _events(rows)

    def from_history(row: Row) -> Iterator[Incoming]:
        name = row.needed("memory_id")
        if events := past.pop(name, None):
            if name in listed and not _is_deletion(events[-1]):
                yield _record(listed[name], events, intake)
            else:
                yield _ownerless(name, events, intake)

    return intake.each(export.name, rows, from_history)


def records(
    file: str, rows: Sequence[Row], intake: Intake, history: Iterable[Row]
) -> Iterator[Incoming]:
    past = _events(history)
    owners = {str(r.values.get("user_id") or "") for r in rows if "relationship" not in r.values}

    def record(row: Row) -> list[Incoming]:
        if "relationship" in row.values:
            return [_relation(row, next(iter(owners)) if len(owners) == 1 else UNKNOWN, intake)]
        return [_record(row, past.get(row.needed("id"), []), intake)]

    return intake.each(file, rows, record)


def deleted(file: str, history: Sequence[Row], intake: Intake) -> Iterator[Incoming]:
    past = _events(history)
    ends = (events[-1] for events in past.values() if _is_deletion(events[-1]))

    def record(end: Row) -> list[Incoming]:
        return [_ownerless(end.needed("memory_id"), past[end.needed("memory_id")], intake)]

    return intake.each(file, ends, record)


def held(row: Row) -> dict[str, Any]:
    day = row.time("expiration_date")
    return {"text": row.needed("memory"), "expiration_date": day and day.date().isoformat()}


def _record(row: Row, events: Sequence[Row], intake: Intake) -> Incoming:
    user, agent = row.owner()
    stamp = row.time("updated_at", "created_at")
    memory = intake.memory(row.needed("memory"), stamp, user=user, agent=agent)
    at, history = memory.recorded_at, []
    with suppress(BadInput):  # a damaged history must not cost the memory itself
        history = [state for state in _states(events, intake, user, agent) if state[0] <= at]
    if not history or history[-1][1].text != memory.text:
        history.append((at, memory))
    if day := row.time("expiration_date"):
        end = day.replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
        history.append((at, ending(history[-1][1], end)))
    return Incoming(outside_id=row.needed("id"), held=held(row), history=history, stamp=stamp)


def _ownerless(name: str, events: Sequence[Row], intake: Intake) -> Incoming:
    history = _states(events, intake, intake.user or UNKNOWN, None)
    at, last = history[-1]
    text = None if _is_deletion(events[-1]) else events[-1].text("new_memory") or last.text
    record = {"text": text, "expiration_date": None}
    return Incoming(outside_id=name, held=record, history=history, stamp=at, is_partial=True)


def _states(events: Sequence[Row], intake: Intake, user: str | None, agent: str | None) -> History:
    states: History = []
    for event in events:
        at, old = _time_of(event), event.text("old_memory")
        if old and not states:
            first = intake.memory(old, event.time("created_at") or at, user=user, agent=agent)
            states.append((first.recorded_at, first))
        if _is_deletion(event) and states:
            states.append((at, replace(states[-1][1], status=Status.RETRACTED)))
            continue
        memory = intake.memory(event.needed("new_memory"), at, user=user, agent=agent)
        if not states or states[-1][1].text != memory.text:  # a change of metadata is logged too
            states.append((memory.recorded_at, memory))
    return states


def _relation(row: Row, user: str, intake: Intake) -> Incoming:
    edge = Edge(
        row.needed("source"), row.needed("relationship"), row.needed("target", "destination")
    )
    memory = intake.memory(edge.sentence, None, user=user, edge=edge)
    return single("/".join((user, *edge)), memory, {})


def _is_history(export: Export) -> bool:
    return export.has_table("history", *_EVENT) or export.has("memory_id", "new_memory", "event")


def _is_deletion(event: Row) -> bool:
    return event.values.get("event") == "DELETE"


def rows_of(export: Export) -> list[Row]:
    return export.table("history", *_EVENT) if export.is_database else export.rows


def _rows_beside(export: Export, intake: Intake, word: str) -> Iterator[Row]:
    for other in beside(export, intake.exports, word):
        with suppress(BadInput):
            if recognises(other) and _is_history(other) != _is_history(export):
                yield from rows_of(other)


def _events(rows: Iterable[Row]) -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in rows:
        with suppress(BadInput):
            found[row.needed("memory_id")].append(row)
    for events in found.values():
        with suppress(BadInput):
            events.sort(key=_time_of)
    return dict(found)


def _time_of(event: Row) -> datetime:
    """`created_at` repeats the memory's birth on every row."""
    return event.time("updated_at", "created_at") or now()
