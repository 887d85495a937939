"""All that differs between SQLite and PostgreSQL."""

import os
import sqlite3
import time
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from zlib import crc32

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from claimdesk.errors import BadInput

_WAIT_SECONDS = 60
_CONNECT_SECONDS = 10
# Any numbers that all our processes agree on.
_WRITE_LOCK, _TURN_LOCKS = 0x636C61696D, 0x636C6169
_OF_THE_DISK = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")


def parsed(url: str) -> URL:
    """No message repeats the URL, which may hold a password."""
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = URL.create("")
    backend, file = address.get_backend_name(), Path(address.database or "")
    if backend in ("postgres", "postgresql"):
        return address.set(drivername="postgresql+psycopg")
    if backend == "sqlite" and file.is_absolute():
        return address
    raise BadInput(
        "The store's URL must be like postgresql://user@host/database or sqlite:////path/file."
    )


def engine_for(url: URL) -> Engine:
    if url.get_backend_name() != "sqlite":
        return _postgresql(url)
    file = Path(url.database or "")
    if file.exists() and not os.access(file.parent, os.W_OK):  # as in an agent's sandbox
        return create_engine(url, creator=lambda: _read_only(file), poolclass=NullPool)
    # With no isolation level the driver begins nothing by itself; `begin` does.
    engine = create_engine(url, connect_args={"timeout": _WAIT_SECONDS, "isolation_level": None})
    event.listen(engine, "connect", _set_up)
    return engine


def _read_only(file: Path) -> sqlite3.Connection:
    """SQLite would make a log even to read. With none there, the file holds everything."""
    how = "mode=ro" if Path(f"{file}-wal").exists() else "immutable=1"
    return sqlite3.connect(f"{file.as_uri()}?{how}", _WAIT_SECONDS, isolation_level=None, uri=True)


@lru_cache(maxsize=4)
def _postgresql(url: URL) -> Engine:
    """One pool, however many repositories a server hosts."""
    defaults = {"connect_timeout": str(_CONNECT_SECONDS), "application_name": "claimdesk"}
    try:
        return create_engine(
            url.set(query={**defaults, **url.query, "client_encoding": "utf8"}),
            pool_pre_ping=True,
            # A decision holds one connection while it asks for another.
            max_overflow=-1,
            # A writer that waited for its turn must see what was written meanwhile.
            isolation_level="READ COMMITTED",
        )
    except ImportError:
        raise BadInput(
            "A store on PostgreSQL needs claimdesk's extra `postgres`. "
            'In its folder, run `pip install ".[postgres]"`.'
        ) from None


def _set_up(db: sqlite3.Connection, _: object) -> None:
    db.execute("PRAGMA secure_delete=ON")
    db.execute("PRAGMA synchronous=FULL")
    db.execute("PRAGMA cache_size=-65536")  # KiB; a search reads pages from all over the postings
    deadline = time.monotonic() + _WAIT_SECONDS
    while True:
        try:
            db.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            # Two processes that switch a new file at once are not made to wait, as writers are.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def advice(error: BaseException | None) -> str:
    """What to do about an error of the driver or the disk."""
    kind = getattr(error, "sqlite_errorname", "")
    if kind.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return "Restore it from a backup, or move it away and `import` an export."
    if isinstance(error, OSError) or kind.startswith(_OF_THE_DISK):
        return "See that its folder has room and can be written to, and try again."
    return "Put that right and try again."


def begin(db: Connection, *, writing: bool) -> None:
    """A reader sees one moment. Writers take turns."""
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
    elif writing:
        _wait_for(db, str(_WRITE_LOCK))
    else:
        db.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")


def take_turn(db: Connection, repository: str) -> None:
    """On PostgreSQL: one repository's lock, until the transaction ends."""
    _wait_for(db, f"{_TURN_LOCKS}, {crc32(repository.encode(errors='replace')) >> 1}")


def _wait_for(db: Connection, lock: str) -> None:
    patience = f"SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'"
    db.exec_driver_sql(f"{patience}; SELECT pg_advisory_xact_lock({lock})")


def scrub(engine: Engine, tables: Iterable[str]) -> bool:
    """Rewrites the files without what was deleted. False if a reader kept the log alive."""
    with engine.connect() as db:
        if db.dialect.name != "sqlite":
            db.execution_options(isolation_level="AUTOCOMMIT")
            db.exec_driver_sql(f"VACUUM (FULL, ANALYZE) {', '.join(tables)}")
            return True
        db.exec_driver_sql("VACUUM")
        return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
