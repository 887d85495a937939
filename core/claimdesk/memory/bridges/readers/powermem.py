"""PowerMem: `get_all`, `export_memories` as JSON, and its SQLite database."""

from collections.abc import Iterator, Sequence
from typing import Any

from claimdesk.errors import BadInput
from claimdesk.memory.bridges.export import Export
from claimdesk.memory.bridges.reader import Intake, single
from claimdesk.memory.bridges.row import Row
from claimdesk.memory.importing import Incoming

NAME = "powermem"
_CSV = {"id", "content", "role", "metadata", "created_at", "updated_at"}


def recognises(export: Export) -> bool:
    is_listing = any(export.has("id", text, "category", "run_id") for text in ("memory", "content"))
    return is_listing or _is_csv(export) or bool(_tables(export))


def read(export: Export, intake: Intake) -> Iterator[Incoming]:
    if _is_csv(export):
        raise export.unreadable(
            "PowerMem's CSV export holds neither the text nor the owner of a memory. "
            'Import export_memories(format="json"), or the database'
        )
    stored = [row for name in _tables(export) for row in export.table(name, "id", "payload")]
    return records(export.name, stored or export.rows, intake)


def records(file: str, rows: Sequence[Row], intake: Intake) -> Iterator[Incoming]:
    return intake.each(file, rows, lambda row: [_record(_opened(row), intake)])


def held(row: Row) -> dict[str, Any]:
    """Not its metadata, whose retention scores change by themselves."""
    return {"text": _opened(row).needed("memory", "content", "data")}


def _opened(row: Row) -> Row:
    if "payload" not in row.values:
        return row
    if not isinstance(payload := row.parsed("payload"), dict):
        raise BadInput("its payload is not a JSON object")
    return row._replace(values=payload | {"id": row.values["id"]})


def _record(row: Row, intake: Intake) -> Incoming:
    user, agent = row.owner()
    stamp, record = row.time("updated_at", "created_at"), held(row)
    memory = intake.memory(record["text"], stamp, user=user, agent=agent)
    metadata = row.values.get("metadata")
    first = metadata.get("claimdesk_restores") if isinstance(metadata, dict) else None
    return single(str(first or row.needed("id")), memory, record, stamp=stamp)


def _is_csv(export: Export) -> bool:
    rows = [row.values for row in export.rows if not row.fault]
    return bool(rows) and all(row.keys() == _CSV and not row["content"] for row in rows)


def _tables(export: Export) -> list[str]:
    return [name for name in export.tables() if export.has_table(name, "id", "vector", "payload")]
