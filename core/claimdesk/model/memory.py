"""A remembered claim as one JSON document, the same in the store and in git."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from claimdesk.model.claim import Claim
from claimdesk.model.documents import loaded, string
from claimdesk.model.scope import EVERYONE, Scope
from claimdesk.model.secrets import mask
from claimdesk.model.times import format_time, parse_time
from claimdesk.model.words import Origin

FORMAT = 1
STORED = "memory://"
"""Starts the path of a memory in the store. No path in git has an empty part."""
SHARED = ".claimdesk/memories/"


class Status(StrEnum):
    ACTIVE = "active"
    ENDED = "ended"
    """It stopped being true, at `valid_to`."""
    RETRACTED = "retracted"
    """It was never true."""
    MOVED = "moved"
    """It was made public, and git holds it now."""


class Reach(StrEnum):
    """Who reads a memory."""

    PRIVATE = "private"
    AGENT = "agent"
    USER = "user"
    GROUP = "group"
    PUBLIC = "public"


_WIDER = {
    Reach.PRIVATE: (Reach.AGENT, Reach.USER, Reach.GROUP, Reach.PUBLIC),
    Reach.AGENT: (Reach.PUBLIC,),
    Reach.USER: (Reach.GROUP, Reach.PUBLIC),
    Reach.GROUP: (Reach.GROUP, Reach.PUBLIC),
    Reach.PUBLIC: (),
}


class Edge(NamedTuple):
    """What a graph store made of the text."""

    subject: str
    relation: str
    object: str

    @property
    def sentence(self) -> str:
        """`Ana`, `WORKS_AT` and `Acme` are "Ana works at Acme"."""
        relation = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.relation).lower()
        return " ".join((self.subject, relation, self.object)).replace("_", " ")


@dataclass(frozen=True, kw_only=True)
class Memory:
    id: str = ""
    text: str
    status: Status = Status.ACTIVE
    valid_from: datetime | None = None
    valid_to: datetime | None = None
    origin: Origin = Origin.AGENT
    user: str | None = None
    agent: str | None = None
    readers: tuple[str, ...] = ()
    """Other users who read it."""
    recorded_at: datetime
    source: str | None = None
    """The words that it was taken from."""
    derived_from: tuple[str, ...] = ()
    dates: Mapping[str, str] = field(default_factory=dict)
    """What each relative date in the text meant when it was written."""
    rejected_by: str | None = None
    """The decision that had invalidated this text before it was written again."""
    edge: Edge | None = None
    shared: bool = False

    @property
    def path(self) -> str:
        return f"{SHARED}{self.id}.json" if self.shared else STORED + self.id

    @property
    def scope(self) -> Scope:
        if self.shared:
            return Scope()
        if self.user is None or EVERYONE in self.readers:
            return Scope(agent=self.agent, readers=(EVERYONE,))
        return Scope(user=self.user, agent=self.agent, readers=self.readers)

    @property
    def reach(self) -> Reach:
        if self.shared:
            return Reach.PUBLIC
        if self.scope.readers:
            return Reach.GROUP if self.scope.user or not self.agent else Reach.AGENT
        return Reach.PRIVATE if self.agent else Reach.USER

    @property
    def wider(self) -> tuple[Reach, ...]:
        """What a decision may widen it to."""
        return _WIDER[self.reach] if self.status is Status.ACTIVE else ()

    @property
    def claim(self) -> Claim:
        return Claim(
            self.id,
            mask(self.text),
            self.path,
            origin=self.origin,
            scope=self.scope,
            private=not self.shared,
            recorded_at=self.recorded_at,
            author=self.agent or self.user,
            valid_from=self.valid_from,
            valid_to=self.valid_to,
        )

    def true_at(self, time: datetime) -> bool:
        return (
            self.status in (Status.ACTIVE, Status.ENDED)
            and (self.valid_from is None or self.valid_from <= time)
            and (self.valid_to is None or time < self.valid_to)
        )

    def to_json(self) -> dict[str, Any]:
        times = ("valid_from", "valid_to", "recorded_at")
        values = vars(self) | {key: format_time(getattr(self, key)) for key in times}
        values |= {"edge": self.edge and self.edge._asdict(), "shared": None}
        return {"format": FORMAT} | {key: value for key, value in values.items() if value}

    def dump(self) -> str:
        """A key a line, so that a diff of it reads well."""
        lines = (f'  "{k}": {json.dumps(v, ensure_ascii=False)}' for k, v in self.to_json().items())
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def load(cls, document: str, path: str = STORED) -> "Memory":
        def build(values: dict[str, Any]) -> "Memory":
            get = values.get
            return cls(
                id=string(values["id"]),
                text=string(values["text"]),
                status=Status(values["status"]),
                valid_from=parse_time(values["valid_from"]) if "valid_from" in values else None,
                valid_to=parse_time(values["valid_to"]) if "valid_to" in values else None,
                origin=Origin(values["origin"]),
                user=string(get("user", "")) or None,
                agent=string(get("agent", "")) or None,
                readers=tuple(map(string, get("readers", ()))),
                recorded_at=parse_time(values["recorded_at"]),
                source=string(get("source", "")) or None,
                derived_from=tuple(map(string, get("derived_from", ()))),
                dates={string(said): string(day) for said, day in get("dates", {}).items()},
                rejected_by=string(get("rejected_by", "")) or None,
                edge=Edge(*(string(values["edge"][k]) for k in Edge._fields))
                if "edge" in values
                else None,
                shared=not path.startswith(STORED),
            )

        return loaded(path, document, "memory", FORMAT, build)


@dataclass(frozen=True, kw_only=True)
class Version:
    """A memory as one event left it. It never changes."""

    memory: Memory
    at: datetime
    actor: str
    decision: str | None = None
    number: int = 0
    """From 1. Whoever keeps it numbers it."""

    def to_json(self) -> dict[str, Any]:
        return {
            "version": self.number,
            "at": format_time(self.at),
            "actor": self.actor,
            "decision": self.decision,
            "memory": self.memory.to_json(),
        }


def is_memory(path: str) -> bool:
    """Whether the path is that of a memory's document, which need not exist."""
    name = path.removeprefix(SHARED).removesuffix(".json")
    return path.startswith(STORED) or (path == f"{SHARED}{name}.json" and name.isalnum())
