"""Write-back: what people decided on imported memories goes to the store that they came from.

No store offers a write that checks a version, so each record is read, compared, written and read
again. The intent is saved first: after a crash, a record that holds it is known to be our own work.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from claimdesk.errors import BadInput, Refused, TextChanged
from claimdesk.memory import importing
from claimdesk.memory.bridges.place import Place
from claimdesk.memory.bridges.store import Connection, Found, Store
from claimdesk.memory.cabinet import Cabinet
from claimdesk.memory.importing import Held, Link
from claimdesk.memory.keeping import keeping
from claimdesk.model.ids import digest
from claimdesk.model.secrets import mask


class State(StrEnum):
    WAITING = "waiting"
    WRITTEN = "written"
    ALREADY = "already"
    """The store holds it already, so there is nothing to write."""
    CHANGED = "changed"
    """The record is no longer the one that was read. Nothing is written while one is."""
    MISSING = "missing"
    """This store has no such record. It stays waiting, since another store may."""


@dataclass(frozen=True)
class Step:
    link: Link
    after: Held
    state: State = State.WAITING
    found: Found | None = None

    @property
    def changes(self) -> list[str]:
        """In words, from what the record holds to what it will."""
        before = self.link.held if self.state is not State.WAITING else self._held
        return _differences(before, self.after)

    @property
    def meanwhile(self) -> list[str]:
        """What the store did to the record since it was read."""
        return _differences(self.link.held, self._held) if self.state is State.CHANGED else []

    @property
    def _held(self) -> Held:
        return self.found.held if self.found else self.link.held

    def to_json(self) -> dict[str, Any]:
        return {
            "memory": self.link.latest.id,
            "record": self.link.outside_id,
            "text": self.link.latest.claim.text,
            "state": self.state,
            "changes": self.changes,
            "meanwhile": self.meanwhile,
        }


@dataclass(frozen=True)
class WriteBack:
    system: str
    path: str
    steps: tuple[Step, ...]

    @property
    def hash(self) -> str:
        """Of what was decided, and not of how far it has got."""
        wanted = [(step.link.outside_id, step.after) for step in self.steps]
        return digest(self.system, self.path, json.dumps(wanted, sort_keys=True))

    @property
    def summary(self) -> str:
        counts = [f"{self.count(state):,} {state}" for state in State if self.count(state)]
        return f"{self.system}: {', '.join(counts) or 'no decision waits for it'}."

    def is_of(self, steps: list[Step]) -> bool:
        """Whether nothing was decided since it was made."""
        return replace(self, steps=tuple(steps)).hash == self.hash

    def count(self, state: State) -> int:
        return sum(step.state is state for step in self.steps)

    def to_json(self) -> dict[str, Any]:
        counts = {state.value: self.count(state) for state in State}
        steps = [step.to_json() for step in self.steps]
        return {
            "store": self.system,
            "path": self.path,
            "hash": self.hash,
            **counts,
            "steps": steps,
        }


def waiting(cabinet: Cabinet, store: Store) -> list[Step]:
    """What the store lacks, as far as is known without opening it."""
    if not cabinet.store.exists:
        return []
    with cabinet.store.reading() as db:
        links = importing.pending(db, cabinet.store.repository, store.NAME)
    # mem0's relations hold nothing: they are no records that could be written.
    steps = (Step(link, store.wanted(link)) for link in links if link.held)
    return [s for s in steps if s.after != s.link.held or s.link.details.get("writing")]


def preview(cabinet: Cabinet, store: Store, place: Place) -> WriteBack:
    steps = waiting(cabinet, store)
    if steps:
        with store.connect(place) as connection:
            steps = [_checked(connection, step) for step in steps]
    return WriteBack(store.NAME, str(place.path), tuple(steps))


def write(cabinet: Cabinet, store: Store, place: Place, expect: str | None) -> WriteBack:
    if not waiting(cabinet, store):
        return WriteBack(store.NAME, str(place.path), ())
    # The library starts first, since no decision can be made while the lock is held.
    with store.connect(place) as connection, cabinet.transaction.locked():
        steps = tuple(_checked(connection, step) for step in waiting(cabinet, store))
        plan = WriteBack(store.NAME, str(place.path), steps)
        if expect and steps and expect != plan.hash:
            raise TextChanged("The write-back is no longer the one previewed. Look again.")
        if changed := [step for step in steps if step.state is State.CHANGED]:
            raise TextChanged(f"{_changed(store, changed[0])} Nothing was written.")
        return replace(plan, steps=tuple(_carried_out(cabinet, store, connection, steps)))


def _checked(connection: Connection, step: Step) -> Step:
    link = step.link
    ours = link.details.get("writing") or [link.held]
    found = connection.find(link, [*ours, step.after])
    if found is None:
        is_deleted = any(held["text"] is None for held in ours) and connection.can_put_back(link)
        settled = State.ALREADY if step.after["text"] is None else State.WAITING
        state = settled if is_deleted else State.MISSING
    elif found.held == step.after:
        state = State.ALREADY
    else:
        state = State.WAITING if found.held in ours else State.CHANGED
    return replace(step, state=state, found=found)


def _carried_out(
    cabinet: Cabinet, store: Store, connection: Connection, steps: tuple[Step, ...]
) -> Iterator[Step]:
    for done, planned in enumerate(steps):
        try:
            yield _carry_out(cabinet, store, connection, _checked(connection, planned))
        except (BadInput, Refused) as error:
            raise (BadInput if isinstance(error, BadInput) else type(error))(
                f"{error} {done:,} of {len(steps):,} records were done. "
                "Run it again for the rest; none is written twice."
            ) from None


def _carry_out(cabinet: Cabinet, store: Store, connection: Connection, step: Step) -> Step:
    link, found, after = step.link, step.found, step.after
    if step.state is State.CHANGED:
        raise TextChanged(_changed(store, step))
    if step.state is State.MISSING:
        return step
    if step.state is State.WAITING:
        before = found.held if found else None
        # An earlier write may have landed unrecorded, so two states are ours from here on.
        details = {"writing": [before or {**after, "text": None}, after]}
        details |= {"kept": found.kept} if found and after["text"] is None else {}
        with keeping(cabinet.store, cabinet.files.filing) as keeper:
            link = importing.note(keeper, store.NAME, link, **details)
        connection.put(link, before, after)
        stored = connection.find(link, [before or after, after])
        if (stored and stored.held) != (after if after["text"] is not None else None):
            raise Refused(f"The {store.NAME} store did not keep the write to {link.outside_id}.")
        step = replace(step, state=State.WRITTEN)
    with keeping(cabinet.store, cabinet.files.filing) as keeper:
        importing.mark_written(keeper, store.NAME, link, after)
    return step


def _changed(store: Store, step: Step) -> str:
    return (
        f"“{step.link.synced.claim.text}” changed in {store.NAME} since it was read "
        f"({'; '.join(step.meanwhile)}). Run `claimdesk import-store {store.NAME}` and look again."
    )


def _differences(before: Held, after: Held) -> list[str]:
    if after["text"] is None:
        return ["delete"]
    if before["text"] is None:
        return ["put back"]
    return [
        f"{key}: {_shown(before[key])} → {_shown(value)}"
        for key, value in after.items()
        if before[key] != value
    ]


def _shown(value: Any) -> str:
    return "none" if value is None else mask(str(value))
