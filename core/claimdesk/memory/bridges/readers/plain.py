"""Any table of memories, as CSV, JSON, JSON Lines or SQLite, by the names of its columns."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from claimdesk.errors import BadInput
from claimdesk.memory.bridges import columns, moments
from claimdesk.memory.bridges.export import Export
from claimdesk.memory.bridges.reader import Intake, ending, single
from claimdesk.memory.bridges.row import Row
from claimdesk.memory.importing import Incoming
from claimdesk.model import Origin
from claimdesk.model.ids import digest
from claimdesk.model.memory import Edge, Status
from claimdesk.model.times import format_time

NAME = "plain"
_TIMES = ("recorded_at", "updated_at", "valid_from", "valid_to")
_ORIGINS = {
    **{origin.value: origin for origin in Origin},
    **dict.fromkeys(("user", "person"), Origin.HUMAN),
    **dict.fromkeys(("assistant", "ai", "llm", "system"), Origin.AGENT),
    "untrusted": Origin.WEB,
}
_RETRACTED = {"deleted", "retracted", "invalid", "invalidated", "rejected"}
_ENDED = {"ended", "expired", "superseded", "inactive", "archived"}
_YES = {"true", "t", "1", "1.0", "yes", "y", "是"}
_UNIQUE_ID = 16
"""A shorter id, such as a row number, names a record only within its file."""


def recognises(export: Export) -> bool:
    return any(columns.has_text(row.values) for row in _rows(export))


def read(export: Export, intake: Intake) -> Iterator[Incoming]:
    rows = [_named(row) for row in _rows(export)]
    times = (row.values.get(key) for row in rows for key in _TIMES)
    order = intake.dates or moments.order_of(time for time in times if isinstance(time, str))
    ordered = (row._replace(dates=order) for row in rows)
    return intake.each(export.name, ordered, lambda row: [_record(row, export, intake)])


def _rows(export: Export) -> list[Row]:
    tables = (name for name in export.tables() if name.lower() in ("memories", "memory", "facts"))
    return [row for name in tables for row in export.table(name)] or export.rows


def _named(row: Row) -> Row:
    values = columns.named(row.values)
    with suppress(BadInput):
        if isinstance(metadata := row.parsed("metadata"), dict):
            # An agent writes its own metadata, so that cannot vouch for an origin.
            kept = ("user", "agent", "source", *_TIMES)
            inner = {k: v for k, v in columns.named(metadata).items() if k in kept}
            values |= {k: v for k, v in inner.items() if values.get(k) in (None, "")}
    for key in ("user", "agent"):
        if isinstance(owner := values.get(key), dict):
            values[key] = owner.get("id") or owner.get("name") or owner
    for key in ("user", "agent", "origin", "source", "id"):
        if str(values.get(key)).strip().lower() in moments.BLANKS - {"nan", "na", "nat"}:
            values[key] = None
    if isinstance(values.get("source"), dict | list):
        values["source"] = json.dumps(values["source"], ensure_ascii=False)
    return row._replace(values=values)


def _record(row: Row, export: Export, intake: Intake) -> Incoming:
    recorded, updated, began, ended = map(row.time, _TIMES)
    subject, relation, target = map(row.text, Edge._fields)
    edge = Edge(subject, relation, target) if subject and relation and target else None
    memory = intake.memory(
        row.text("text") or (edge and edge.sentence) or row.needed("text"),
        recorded or updated,
        user=row.text("user"),
        agent=row.text("agent"),
        origin=_origin(row),
        valid_from=began,
        valid_to=ended,
        source=row.text("source"),
        edge=edge,
    )
    status = (row.text("status") or "").lower()
    if status in _RETRACTED or str(row.values.get("deleted")).strip().lower() in _YES:
        memory = replace(memory, status=Status.RETRACTED)
    elif status in _ENDED:
        memory = ending(memory, ended or updated or memory.recorded_at)
    elif ended:
        memory = ending(memory, ended)
    own, times = row.text("id"), [format_time(time) for time in (recorded, began, ended)]
    held: dict[str, Any] = {
        "id": own,
        "text": memory.text,
        "times": times,
        "owner": [memory.user, memory.agent],
    }
    held |= {"status": status, "is_retracted": memory.status is Status.RETRACTED}
    if own is None:
        name = digest(json.dumps([memory.user, memory.agent, memory.text, times[0]]))
    else:
        within = export.name if len(own) < _UNIQUE_ID else ""
        name = json.dumps([within, memory.user, memory.agent, own], ensure_ascii=False)
    return single(name, memory, held, stamp=updated, is_known_by_content=True)


def _origin(row: Row) -> Origin | None:
    if (said := row.text("origin")) is None:
        return None
    if said.lower().startswith(("http://", "https://")):
        return Origin.WEB
    if said.lower() not in _ORIGINS:
        raise BadInput(f"its origin, {said[:40]!r}, is none of: {', '.join(Origin)}")
    return _ORIGINS[said.lower()]
