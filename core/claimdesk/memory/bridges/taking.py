"""An import: each file goes to its reader, and its records into the store in one transaction."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from claimdesk.errors import BadInput, Unreadable
from claimdesk.memory import exporting
from claimdesk.memory.bridges.export import Export
from claimdesk.memory.bridges.place import Place
from claimdesk.memory.bridges.reader import Intake, Reader, Skipped
from claimdesk.memory.bridges.readers import ALIASES, READERS, hermes
from claimdesk.memory.bridges.store import Store
from claimdesk.memory.cabinet import Cabinet
from claimdesk.memory.importing import UNKNOWN, Incoming, Tally, take_in

OWN = "claimdesk"
FORMATS = (*(reader.NAME for reader in READERS), OWN)
_SUFFIXES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".db", ".sqlite", ".sqlite3", ".md")
_MOST_LISTED = 1000


@dataclass
class Imported:
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    formats: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def count(self, name: str, tally: Tally) -> None:
        self.added += tally.added
        self.updated += tally.updated
        self.unchanged += tally.unchanged
        self.formats = list(dict.fromkeys((*self.formats, name)))

    @property
    def summary(self) -> str:
        return (
            f"Read as {', '.join(self.formats)}. Added {self.added:,}, updated {self.updated:,}, "
            f"unchanged {self.unchanged:,}, skipped {len(self.skipped):,}."
        )

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {
            "skipped": len(self.skipped),
            "problems": [one._asdict() for one in self.skipped[:_MOST_LISTED]],
        }


def import_files(
    cabinet: Cabinet, paths: Sequence[Path], name: str | None, intake: Intake
) -> Imported:
    """A file that cannot be read stops no other. If none can, that is the error."""
    name = name and ALIASES.get(name.lower(), name.lower())
    if name and name not in FORMATS:
        raise BadInput(f"{name!r} is not a format. Use: {', '.join(FORMATS)}.")
    done, exports, errors = Imported(skipped=intake.skipped), [], []
    for path in _files(paths):
        try:
            exports.append(Export(path, intake.dates))
        except Unreadable as error:
            errors.append(error)
    intake.exports = exports
    for export in exports:
        try:
            _import(cabinet, export, name, intake, done)
        except Unreadable as error:
            errors.append(error)
    if errors and not done.formats:
        raise BadInput("\n".join(f"{error}." for error in errors))
    done.skipped += [Skipped(error.path, "", error.cause) for error in errors]
    return done


def import_store(cabinet: Cabinet, store: Store, place: Place, intake: Intake) -> Imported:
    """From the store itself, as it is now."""
    done = Imported(skipped=intake.skipped)
    records = store.read(place, intake)
    _keep(cabinet, store.NAME, place.path.name, records, done, is_live=True)
    return done


def _keep(
    cabinet: Cabinet,
    system: str,
    file: str,
    records: Iterable[Incoming],
    done: Imported,
    *,
    is_live: bool = False,
) -> None:
    listed = list(records)
    tally = Tally()
    if listed:
        with cabinet.revising() as keeper:
            tally = take_in(keeper, system, listed, is_live=is_live)
    done.count(system, tally)
    owners = {(memory.user, memory.agent) for record in listed for _, memory in record.history}
    if tally.added and (None, None) in owners:
        done.notes.append(f"{file} has memories of no user. Every user of this store reads them.")
    if tally.added and (UNKNOWN, None) in owners:
        done.notes.append(
            f"{file} does not say whose some memories are. They are kept under the user "
            f"{UNKNOWN} until an import of the memories themselves does."
        )


def _import(
    cabinet: Cabinet,
    export: Export,
    name: str | None,
    intake: Intake,
    done: Imported,
) -> None:
    _refuse_if_read_in_place(cabinet, export)
    may_be_own = f'"{exporting.KEY}"' in export.text and isinstance(export.document, dict)
    if may_be_own and exporting.KEY in export.document:
        with cabinet.revising() as keeper:
            try:
                done.count(OWN, exporting.restore(keeper, export.document))
            except BadInput as error:
                cause = error.cause if isinstance(error, Unreadable) else str(error)
                raise export.unreadable(cause) from None
        cabinet.refresh()
    elif reader := _reader(export, name):
        _keep(cabinet, reader.NAME, export.name, reader.read(export, intake), done)
    else:
        done.count(name or "plain", Tally())
        done.notes.append(f"{export.name} holds no memories.")


def _reader(export: Export, name: str | None) -> Reader | None:
    """None for an export of an empty store."""
    if name == hermes.NAME:
        return hermes
    for reader in READERS:
        if name in (None, reader.NAME) and reader.recognises(export):
            return reader
    if not export.is_database and not export.rows and _is_empty(export):
        return None
    if name and (other := next((r.NAME for r in READERS if r.recognises(export)), None)):
        raise export.unreadable(f"its format is {other}, not {name}. Leave out --format")
    if export.path.suffix.lower() == ".md":
        raise export.unreadable(
            "Markdown memory is read where it is, with no import. Run claimdesk in the "
            "repository that holds it, and name it under [sources] if it is not found"
        )
    faults = [f"{row.place}: {row.fault}" for row in export.rows if row.fault]
    if faults and len(faults) == len(export.rows):
        raise export.unreadable(faults[0])
    raise export.unreadable(
        f"it is in none of the formats that can be imported ({', '.join(FORMATS)}). "
        "A plain table needs a column named text, memory, fact or content"
    )


def _is_empty(export: Export) -> bool:
    lines = export.text.strip().splitlines()
    is_header = len(lines) == 1 and any(word in lines[0].lower() for word in ("text", "memory"))
    return not lines or is_header or isinstance(export.document, dict | list)


def _refuse_if_read_in_place(cabinet: Cabinet, export: Export) -> None:
    path, root = export.path.resolve(), cabinet.git.root.resolve()
    is_here = path.suffix.lower() == ".md" and path.is_relative_to(root)
    if is_here and path.relative_to(root).as_posix() in cabinet.files.scan.reading.sources:
        raise export.unreadable("it is read where it is already, so it needs no import")


def _files(paths: Sequence[Path]) -> list[Path]:
    found = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
        elif inside := sorted(one for one in path.glob("*") if one.suffix.lower() in _SUFFIXES):
            found += inside
        else:
            raise BadInput(f"{path} holds no export ({', '.join(_SUFFIXES)}).")
    return found
