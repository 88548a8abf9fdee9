"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock
from sqlalchemy import Connection, Table, exc, inspect
from sqlalchemy.dialects import postgresql, sqlite

from companion.formats.text import printable
from companion.store import engines
from companion.store.migrations import upgrade

# Any number will do, as long as every instance uses the same one.
_MIGRATION_LOCK = 0x7065_7461


class Unavailable(Exception):
    """The database cannot be read or written just now: it is unreachable, or the disk is full."""


def now() -> str:
    """Always the same length, so that times sort as text."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Database:
    def __init__(self, address: str, patience: float | None = None) -> None:
        """`patience` is how many seconds to wait for a silent PostgreSQL."""
        url = engines.parse(address)
        self.file = Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None
        self.engine = engines.sqlite_engine(url) if self.file else engines.postgres_engine(url, patience)
        # SQLite's busy handler sleeps between tries; a queue of our own hands over at once.
        self._writers: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()
        self._prepared = False
        self._opened = _identity(self.file)
        self._in_use = self._the_same_file if self.file else _Queue(patience).turn

    def exists(self) -> bool:
        """Whether anything was ever stored here. Asking creates nothing."""
        if self.file and not self._opened:
            return False
        with self._in_use(), self.engine.connect() as connection:
            return inspect(connection).has_table("games")

    def prepare(self) -> None:
        """Migrates under a lock. Until it succeeds, every use of the database tries again."""
        if self._prepared:
            return
        with self._in_use(), self._private_file(), self.engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("BEGIN")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            upgrade(connection)
        self._opened = self._opened or _identity(self.file)
        self._prepared = True

    def close(self) -> None:
        """Drops every connection, as is needed before a fork. The next use opens new ones."""
        self.engine.dispose()

    def checkpoint(self) -> None:
        """Moves SQLite's latest transactions from its -wal file into the main one, so that a copy of that is whole."""
        if not (self.file and self._opened and Path(f"{self.file.resolve()}-wal").exists()):
            return
        try:
            with self._in_use(), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        except Unavailable as error:
            logging.getLogger(__name__).warning("%s. The latest games are still in its -wal file.", error)
        self.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self.prepare()
        with self._in_use(), self.engine.connect() as connection:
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
        with self._in_use(), self._writers, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
            yield connection
        self._check_file()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that offers ON CONFLICT."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    @contextmanager
    def _private_file(self) -> Iterator[None]:
        """Locks an SQLite file for migrating, and makes sure that it exists and that only its owner can read it."""
        if not self.file:
            yield
            return
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{self.file}.lock"):
            _make_private(self.file.resolve())
            yield

    def _the_same_file(self) -> AbstractContextManager[None]:
        self._check_file()
        return _translated()

    def _check_file(self) -> None:
        """SQLite goes on writing to a file that has been deleted, and all of it is lost at exit."""
        if self._opened and _identity(self.file) != self._opened:
            raise Unavailable(
                f"The database {printable(str(self.file))} was deleted, emptied or moved while in use. "
                "Move it back; or stop the app, and restore a backup into an empty folder"
            )


class _Queue:
    """Keeps a silent PostgreSQL from holding every thread: after a failure, nobody waits for a connection."""

    def __init__(self, patience: float | None) -> None:
        self._free = threading.Semaphore(engines.CONNECTIONS)
        self._patience = patience
        self._failing = False

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._free.acquire(timeout=0 if self._failing else self._patience):
            self._failing = True
            raise Unavailable("The database cannot be used: every connection is waiting for it")
        try:
            with _translated():
                yield
            self._failing = False
        except Unavailable:
            self._failing = True
            raise
        finally:
            self._free.release()


def _make_private(file: Path) -> None:
    """SQLite gives new side files the permissions of the main one, but leaves alone those that it finds."""
    # Closing an existing file would drop this process's SQLite locks on it, so only a missing one is opened.
    with suppress(FileExistsError):
        file.touch(0o600, exist_ok=False)
    for path in (file.with_name(file.name + side) for side in ("", "-wal", "-shm", "-journal", ".lock")):
        try:
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except FileNotFoundError:
            continue
        except PermissionError:
            logging.getLogger(__name__).warning("Other users can read %s, and only its owner can change that.", path)


def _identity(file: Path | None) -> tuple[int, int] | None:
    """None if there is no such file, or it is empty."""
    try:
        found = file.stat() if file else None
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if found and found.st_size else None


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except exc.IntegrityError:
        raise
    except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        raise Unavailable(f"The database cannot be used: {printable(cause)}") from error
