"""All that the store holds of a repository, as one JSON document, and back."""

import json
from typing import Any

from sqlalchemy import Connection, insert, select
from sqlalchemy.exc import IntegrityError

from claimdesk.errors import BadInput
from claimdesk.ledger import records
from claimdesk.memory.belonging import decisions_about
from claimdesk.memory.importing import Tally, hash_of
from claimdesk.memory.keeping import Keeper
from claimdesk.memory.rows import DECISIONS, EVENTS, IMPORTS, MEMORIES, version_of
from claimdesk.model.documents import maybe, string
from claimdesk.model.memory import Memory, Version
from claimdesk.model.times import format_time, now, parse_time
from claimdesk.store import Store

KEY, FORMAT = "claimdesk_export", 1
_LINK = ("system", "outside_id", "hash", "synced_version", "details")


def export(store: Store, user: str | None) -> dict[str, Any]:
    head = {KEY: FORMAT, "exported_at": format_time(now())}
    if not store.exists:
        return head | {"memories": [], "decisions": []}
    with store.reading() as db:
        memories = _memories(db, store.repository, user)
        mine = select(DECISIONS.c.record).where(DECISIONS.c.repository == store.repository)
        if user is None:
            decisions = list(map(json.loads, db.scalars(mine.order_by(DECISIONS.c.id))))
        else:
            about = map(json.loads, decisions_about(db, store.repository, user).values())
            own = {memory["id"] for memory in memories}
            decisions = [record for record in about if _holds_only(record, user, own)]
    return head | {"memories": memories, "decisions": decisions}


def restore(keeper: Keeper, document: dict[str, Any]) -> Tally:
    """Adds what is missing. A memory that the store has keeps its own history."""
    if document[KEY] != FORMAT:
        raise BadInput(f"it has format {document[KEY]!r}; upgrade claimdesk to read it")
    try:
        added = sum(_restore(keeper, entry) for entry in document["memories"])
        for values in document["decisions"]:
            record = json.dumps(values, indent=2, ensure_ascii=False) + "\n"
            name = records.load("A decision of the export", record).id
            _restore_decision(keeper, name, record)
    except (AttributeError, IntegrityError, LookupError, TypeError, ValueError) as error:
        cause = error.orig if isinstance(error, IntegrityError) else error
        raise BadInput(f"it is damaged, so none of it was added: {cause!r}") from None
    return Tally(added, 0, len(document["memories"]) - added)


def _memories(db: Connection, repository: str, user: str | None) -> list[dict[str, Any]]:
    chosen = [MEMORIES.c.repository == repository, *([MEMORIES.c.owner == user] if user else [])]
    numbers = select(MEMORIES.c.number).where(*chosen)
    found: dict[int, dict[str, Any]] = {}
    events = select(EVENTS).where(EVENTS.c.memory.in_(numbers))
    for row in db.execute(events.order_by(EVENTS.c.memory, EVENTS.c.version)):
        version = version_of(row)
        entry = found.setdefault(row.memory, {"id": version.memory.id, "versions": []})
        entry["versions"].append(version.to_json())
    for link in db.execute(select(IMPORTS).where(IMPORTS.c.memory.in_(numbers))).mappings():
        found[link["memory"]]["imported"] = {key: link[key] for key in _LINK}
    return list(found.values())


def _holds_only(record: dict[str, Any], user: str, own: set[str]) -> bool:
    claims = (claim for ruling in record["rulings"] for claim in ruling["claims"])
    return all(claim.get("user") in (None, user) or claim["id"] in own for claim in claims)


def _restore(keeper: Keeper, entry: dict[str, Any]) -> bool:
    versions = [
        Version(
            memory=Memory.load(json.dumps(one["memory"])),
            at=parse_time(one["at"]),
            actor=string(one["actor"]),
            decision=maybe(string, one["decision"]),
        )
        for one in entry["versions"]
    ]
    if keeper.latest(versions[-1].memory.id):
        return False
    number = keeper.add(versions)
    if link := entry.get("imported"):
        row = {"repository": keeper.repository, "memory": number}
        keeper.db.execute(insert(IMPORTS), row | _link(link, len(versions)))
    return True


def _link(values: dict[str, Any], versions: int) -> dict[str, Any]:
    link: dict[str, Any] = {key: string(values[key]) for key in _LINK if key != "synced_version"}
    synced = values["synced_version"]
    if type(synced) is not int or not 0 < synced <= versions:
        raise ValueError(f"a memory has no version {synced!r}")
    if hash_of(json.loads(link["details"])["held"]) != link["hash"]:
        raise ValueError(f"what it holds of the record {link['outside_id']} was edited")
    return link | {"synced_version": synced}


def _restore_decision(keeper: Keeper, name: str, record: str) -> None:
    here = DECISIONS.c.repository == keeper.repository
    if not keeper.db.scalar(select(DECISIONS.c.id).where(DECISIONS.c.id == name, here)):
        row = {"id": name, "repository": keeper.repository, "record": record}
        keeper.db.execute(insert(DECISIONS), row)
