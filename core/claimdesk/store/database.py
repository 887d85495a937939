"""Connects to the store, and migrates it."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import DBAPIError

from claimdesk.errors import BadInput, Refused, StoreUnusable
from claimdesk.store import engines
from claimdesk.store.tables import Table

REVISION = "0003"
# Alembic keeps the migration that is running in a global.
_MIGRATING = threading.Lock()


class Database:
    def __init__(self, place: str | Path) -> None:
        """`place` is a URL, or a SQLite file."""
        is_url = isinstance(place, str)
        address = (
            engines.parsed(str(place)) if is_url else URL.create("sqlite", database=str(place))
        )
        self._engine = engines.engine_for(address)
        is_file = address.get_backend_name() == "sqlite"
        self.file = Path(address.database or "") if is_file else None
        self._name = str(self.file or address.set(query={}))  # it prints without its password
        self._current = False

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._explained(), self._engine.connect() as db:
            engines.begin(db, writing=False)
            yield db

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self._explained(), self._engine.begin() as db:
            engines.begin(db, writing=True)
            yield db

    @contextmanager
    def turn(self, repository: str) -> Iterator[None]:
        """Servers that share the store decide one at a time, so each sees the other's decision."""
        with ExitStack() as held:
            with self._explained():
                engines.take_turn(held.enter_context(self._engine.connect()), repository)
            yield

    def scrub(self) -> None:
        """Leaves no trace of deleted rows in the store's files."""
        with self._explained():
            if not engines.scrub(self._engine, Table.metadata.tables):
                raise Refused(
                    f"The rows are deleted, but another process is reading {self._name}, so its "
                    "log may still hold them. Run this again when that process is done."
                )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            if not self._current:
                self._migrate()
                self._current = True
            yield
        except (DBAPIError, OSError) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            said = str(getattr(cause, "strerror", None) or cause).strip().rstrip(".")
            raise StoreUnusable(
                f"The store at {self._name} cannot be used: {said}.", engines.advice(cause)
            ) from None

    def _migrate(self) -> None:
        if self.file:
            self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._engine.connect() as db:
            versioned = inspect(db).has_table("alembic_version")
            if versioned and db.scalar(text("SELECT version_num FROM alembic_version")) == REVISION:
                return
        from alembic import command, config, util

        settings = config.Config()
        settings.set_main_option("script_location", "claimdesk.store:migrations")
        with _MIGRATING, self._engine.begin() as db:
            engines.begin(db, writing=True)  # one process migrates, wholly or not at all
            settings.attributes["connection"] = db
            try:
                command.upgrade(settings, "head")
            except util.CommandError:
                message = f"A newer claimdesk wrote the store at {self._name}. Upgrade to read it."
                raise BadInput(message) from None
