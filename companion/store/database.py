"""Connections and transactions, on SQLite or PostgreSQL."""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc, make_url
from sqlalchemy.dialects import postgresql, sqlite

from companion.formats.limits import Refusal
from companion.formats.text import printable
from companion.store.migrate import upgrade

_CONNECTIONS = 10
_WAIT_SECONDS = 10
# Any number will do, as long as every instance uses the same one.
_MIGRATION_LOCK = 0x7065_7461


class Unavailable(Exception):
    """The database cannot be read or written just now: it is unreachable, or the disk is full."""


def now() -> str:
    """Always the same length, so that times sort as text."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Database:
    def __init__(self, address: str) -> None:
        url = _parse(address)
        self.file = Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None
        self.engine = _sqlite_engine(url) if self.file else _postgres_engine(url)
        # SQLite's busy handler sleeps between tries; a queue of our own hands over at once.
        self._writers: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()
        self._prepared = False

    def prepare(self) -> None:
        """Migrates under a lock. Until it succeeds, every use of the database tries again."""
        if self._prepared:
            return
        with _translated(), self._file_lock(), self.engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("BEGIN")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            upgrade(connection)
        self._prepared = True

    def close(self) -> None:
        """Drops every connection, as is needed before a fork. The next use opens new ones."""
        self.engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self.prepare()
        with _translated(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Several reads that all see one moment, while writers carry on."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction, on disk when the block ends."""
        self.prepare()
        with _translated(), self._writers, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
            yield connection

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that offers ON CONFLICT."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    def _file_lock(self) -> AbstractContextManager[Any]:
        if not self.file:
            return nullcontext()
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(f"{self.file}.lock")


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise
    except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        raise Unavailable(f"The database cannot be used: {printable(cause)}") from error


def _parse(address: str) -> URL:
    # A folder's name may hold ? or %, which a URL would read as something else.
    if address.startswith("sqlite:///") and (path := address.removeprefix("sqlite:///")) not in (
        "",
        ":memory:",
    ):
        return URL.create("sqlite", database=path)
    try:
        url = make_url(address)
        if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
            return url.set(drivername="postgresql+psycopg")
    except (exc.ArgumentError, ValueError):
        pass
    raise Refusal("DATABASE_URL must be postgresql://user:password@host/name, or sqlite:/// and a file's path.")


def _engine(url: URL, **options: Any) -> Engine:
    # Reads need no transaction, and writes begin their own. Parameters hold secret links.
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=_CONNECTIONS,
        max_overflow=0,
        pool_timeout=_WAIT_SECONDS,
        pool_use_lifo=True,
        **options,
    )


def _sqlite_engine(url: URL) -> Engine:
    engine = _engine(url, connect_args={"timeout": _WAIT_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")

    return engine


def _postgres_engine(url: URL) -> Engine:
    patience = {"connect_timeout": 3, "tcp_user_timeout": _WAIT_SECONDS * 1000}
    try:
        return _engine(url, pool_pre_ping=True, connect_args={k: v for k, v in patience.items() if k not in url.query})
    except ImportError:
        raise Refusal('PostgreSQL needs its driver: run pip install ".[postgres]" in the project folder.') from None
