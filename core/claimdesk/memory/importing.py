"""Memories from an outside store: taken in once, and handed back when a person has decided."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from claimdesk.memory.keeping import Keeper, unfile
from claimdesk.memory.rows import EVENTS, IMPORTS, MEMORIES, ticks, time_of, version_of
from claimdesk.model.ids import digest
from claimdesk.model.memory import Memory, Status, Version
from claimdesk.model.times import format_time, now, parse_time

FORMAT = 1
UNKNOWN = "(unknown)"
"""The user of a memory whose export lost its owner. With none, every user would read it."""
History = list[tuple[datetime, Memory]]
Held = Mapping[str, Any]
"""What matters of an outside record, in its own store's terms, as JSON."""


@dataclass(frozen=True, kw_only=True)
class Incoming:
    outside_id: str
    held: Held
    history: History
    """Each state with the time at which the outside store took it on, oldest first."""
    stamp: datetime | None = None
    """When the record last changed, if its store says. It tells an old export from a new one."""
    is_partial: bool = False
    """It comes from a log of texts, which knows nothing else of the record."""
    is_known_by_content: bool = False
    """Its id is made from its words or its file's name, so `held` alone identifies it too."""


class Tally(NamedTuple):
    added: int = 0
    updated: int = 0
    unchanged: int = 0


@dataclass(frozen=True, kw_only=True)
class Link:
    """An imported memory, beside what its outside record is known to hold."""

    outside_id: str
    details: Mapping[str, Any]
    synced: Memory
    latest: Memory
    version: int
    at: datetime
    """When `latest` was decided."""

    @property
    def held(self) -> Held:
        held: Held = self.details["held"]
        return held


class _Known(NamedTuple):
    hash: str
    owner: str | None
    since: int

    def covers(self, record: Incoming) -> bool:
        since, first = record.history[0]
        is_owned = self.owner != UNKNOWN or first.user == UNKNOWN
        return self.hash == hash_of(record.held) and self.since <= ticks(since) and is_owned


def imported_id(system: str, outside_id: str) -> str:
    return digest("imported", system, outside_id)


def take_in(keeper: Keeper, system: str, records: Iterable[Incoming], *, is_live: bool) -> Tally:
    """`is_live`: they were read from the store itself just now, so none is out of date."""
    query = (
        select(IMPORTS.c.outside_id, IMPORTS.c.hash, MEMORIES.c.owner, EVENTS.c.at)
        .join(MEMORIES, MEMORIES.c.number == IMPORTS.c.memory)
        .join(EVENTS, (EVENTS.c.memory == IMPORTS.c.memory) & (EVENTS.c.version == 1))
        .where(*_of(keeper.repository, system))
    )
    known = {name: _Known(*rest) for name, *rest in keeper.db.execute(query)}
    hashes = {row.hash for row in known.values()}
    new, updated, count = [], 0, 0
    for record, rows in _joined(records):
        was = known.get(record.outside_id)
        count += rows
        if was is None and not (record.is_known_by_content and hash_of(record.held) in hashes):
            new.append(_add(keeper, system, record))
        elif was and not was.covers(record):
            updated += _update(keeper, system, record, is_live)
    if new:
        keeper.db.execute(insert(IMPORTS), new)
    return Tally(len(new), updated, count - len(new) - updated)


def pending(db: Connection, repository: str, system: str) -> list[Link]:
    """Those that changed here since the outside record was read or written."""
    changed = MEMORIES.c.version > IMPORTS.c.synced_version
    return _links(db, *_of(repository, system), changed)


def note(keeper: Keeper, system: str, link: Link, **details: Any) -> Link:
    link = replace(link, details={**link.details, **details})
    _sync(keeper, system, link.outside_id, details=json.dumps(link.details))
    return link


def mark_written(keeper: Keeper, system: str, link: Link, held: Held) -> None:
    """Notes that the outside record now holds `held`, which stands for `link.latest`."""
    replaced = sorted({*link.details.get("replaced", ()), hash_of(link.held)})
    kept = link.details.get("kept") if held["text"] is None else None
    note(keeper, system, link, held=held, replaced=replaced, writing=None, kept=kept)
    _sync(keeper, system, link.outside_id, hash=hash_of(held), synced_version=link.version)


def _joined(records: Iterable[Incoming]) -> Iterable[tuple[Incoming, int]]:
    """Rows with one id are versions of one record. Each comes with the number of its rows."""
    found: dict[str, tuple[Incoming, int]] = {}
    for record in records:
        known, rows = found.get(record.outside_id, (record, 0))
        if known.held != record.held:
            older, newer = sorted((known, record), key=lambda one: one.stamp or one.history[-1][0])
            since = max(older.history[-1][0], newer.stamp or older.history[-1][0])
            later = [(max(at, since), memory) for at, memory in newer.history]
            known = replace(newer, history=older.history + later)
        found[record.outside_id] = known, rows + 1
    return found.values()


def hash_of(held: Held) -> str:
    return digest(json.dumps(held, sort_keys=True))


def _details(record: Incoming) -> dict[str, Any]:
    return {"format": FORMAT, "held": record.held, "stamp": format_time(record.stamp)}


def _versions(system: str, record: Incoming) -> list[Version]:
    name = imported_id(system, record.outside_id)
    return [Version(memory=replace(m, id=name), at=at, actor=system) for at, m in record.history]


def _add(keeper: Keeper, system: str, record: Incoming) -> dict[str, Any]:
    return {
        "repository": keeper.repository,
        "system": system,
        "outside_id": record.outside_id,
        "memory": keeper.add(_versions(system, record)),
        "hash": hash_of(record.held),
        "synced_version": len(record.history),
        "details": json.dumps(_details(record)),
    }


def _update(keeper: Keeper, system: str, record: Incoming, is_live: bool) -> bool:
    keeper.flush()
    its = (*_of(keeper.repository, system), IMPORTS.c.outside_id == record.outside_id)
    is_completed = _complete(keeper, system, record, its)
    [link] = _links(keeper.db, *its)
    held = {**link.held, "text": record.held["text"]} if record.is_partial else record.held
    is_ours = held == link.held or held in (link.details.get("writing") or ())
    if is_ours or (not is_live and _is_outdated(record, link)):
        return is_completed
    (at, theirs), ours = record.history[-1], link.latest
    details = {**link.details, **_details(record), "held": held, "writing": None}
    values: dict[str, Any] = {"hash": hash_of(held), "details": json.dumps(details)}
    # If only the record's metadata moved on, what a person decided here still stands.
    if ours.status is not Status.MOVED and _substance(theirs) != _substance(link.synced):
        memory = _owned(theirs, ours)
        if theirs.text == ours.text:
            edge, source = theirs.edge or ours.edge, theirs.source or ours.source
            memory = replace(memory, recorded_at=ours.recorded_at, edge=edge, source=source)
        last = _events(keeper, its)[-1].at
        version = Version(memory=memory, at=at if at > last else now(), actor=system)
        values["synced_version"] = keeper.revise(version)
    _sync(keeper, system, record.outside_id, **values)
    return True


def _is_outdated(record: Incoming, link: Link) -> bool:
    """It is from an export older than the last import, or than a write-back."""
    known = link.details.get("stamp")
    if record.stamp and known and record.stamp != parse_time(known):
        return record.stamp < parse_time(known)
    return hash_of(record.held) in link.details.get("replaced", ())


def _complete(keeper: Keeper, system: str, record: Incoming, its: tuple[Any, ...]) -> bool:
    """Adds the past or the owner that an earlier import lacked, unless a person has decided."""
    ours, theirs = _events(keeper, its), _versions(system, record)
    past = [version for version in theirs if version.at < ours[0].at]
    is_claimed = ours[-1].memory.user == UNKNOWN != theirs[-1].memory.user
    if not (past or is_claimed) or any(version.decision for version in ours):
        return False
    owner = (theirs if is_claimed else ours)[-1].memory
    if past and _substance(past[-1].memory) == _substance(ours[0].memory):
        ours = ours[1:]
    versions = [replace(v, memory=_owned(v.memory, owner)) for v in (*past, *ours)]
    number = keeper.db.execute(select(IMPORTS.c.memory).where(*its)).scalar_one()
    unfile(keeper.db, [number])
    keeper.db.execute(delete(EVENTS).where(EVENTS.c.memory == number))
    keeper.db.execute(delete(MEMORIES).where(MEMORIES.c.number == number))
    number = keeper.add(versions)
    _sync(keeper, system, record.outside_id, memory=number, synced_version=len(versions))
    keeper.flush()
    return True


def _events(keeper: Keeper, its: tuple[Any, ...]) -> list[Version]:
    query = select(EVENTS).join(IMPORTS, IMPORTS.c.memory == EVENTS.c.memory).where(*its)
    return list(map(version_of, keeper.db.execute(query.order_by(EVENTS.c.version))))


def _owned(memory: Memory, like: Memory) -> Memory:
    origin = min(memory.origin, like.origin, key=lambda origin: origin.rank)
    scope: dict[str, Any] = {"user": like.user, "agent": like.agent, "readers": like.readers}
    return replace(memory, id=like.id, origin=origin, **scope)


def _substance(memory: Memory) -> tuple[object, ...]:
    return memory.text, memory.status, memory.valid_from, memory.valid_to


def _of(repository: str, system: str) -> tuple[Any, Any]:
    return IMPORTS.c.repository == repository, IMPORTS.c.system == system


def _sync(keeper: Keeper, system: str, outside_id: str, **values: Any) -> None:
    its = (*_of(keeper.repository, system), IMPORTS.c.outside_id == outside_id)
    keeper.db.execute(update(IMPORTS).where(*its), values)


def _links(db: Connection, *conditions: Any) -> list[Link]:
    then, last = EVENTS.alias(), EVENTS.alias()
    query = (
        select(IMPORTS, then.c.document.label("synced"), last.c.document, last.c.version, last.c.at)
        .join(MEMORIES, MEMORIES.c.number == IMPORTS.c.memory)
        .join(
            then, (then.c.memory == IMPORTS.c.memory) & (then.c.version == IMPORTS.c.synced_version)
        )
        .join(last, (last.c.memory == IMPORTS.c.memory) & (last.c.version == MEMORIES.c.version))
        .where(*conditions)
        .order_by(IMPORTS.c.memory)
    )
    return [
        Link(
            outside_id=row.outside_id,
            details=json.loads(row.details),
            synced=Memory.load(row.synced),
            latest=Memory.load(row.document),
            version=row.version,
            at=time_of(row.at),
        )
        for row in db.execute(query)
    ]
