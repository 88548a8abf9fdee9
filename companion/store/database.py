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
    """Return the current UTC time in ISO 8601. Its length is fixed, so that times sort as text."""
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


class Database:
    def __init__(self, address: str, timeout: float | None = None) -> None:
        """`timeout` is the number of seconds to wait for a PostgreSQL server that does not answer."""
        url = engines.parse(address)
        self.file = Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None
        self.engine = engines.sqlite_engine(url) if self.file else engines.postgres_engine(url, timeout)
        # SQLite's busy handler sleeps between tries, while this lock passes to the next writer at once.
        self._write_lock: AbstractContextManager[Any] = threading.Lock() if self.file else nullcontext()
        self._prepared = False
        self._opened_file_id = _file_id(self.file)
        self._using = self._using_file if self.file else _ConnectionLimit(timeout).slot

    def exists(self) -> bool:
        """Whether the database has the app's tables. This does not create it."""
        if self.file and not self._opened_file_id:
            return False
        with self._using(), self.engine.connect() as connection:
            return inspect(connection).has_table("games")

    def prepare(self) -> None:
        """Create or migrate the schema, under a lock. Until this succeeds, every use of the database retries it."""
        if self._prepared:
            return
        with self._using(), self._private_file(), self.engine.begin() as connection:
            if self.file:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("BEGIN")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            upgrade(connection)
        self._opened_file_id = self._opened_file_id or _file_id(self.file)
        self._prepared = True

    def close(self) -> None:
        """Close every connection, as is needed before a fork. The next use opens new ones."""
        self.engine.dispose()

    def checkpoint(self) -> None:
        """Move SQLite's latest transactions from its -wal file into the main file, so that a copy of it is whole."""
        if not (self.file and self._opened_file_id and Path(f"{self.file.resolve()}-wal").exists()):
            return
        try:
            with self._using(), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
        except Unavailable as error:
            logging.getLogger(__name__).warning("%s. The latest games are still in its -wal file.", error)
        self.close()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        self.prepare()
        with self._using(), self.engine.connect() as connection:
            yield connection

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """Open a read transaction, whose queries all see the same state while writers carry on."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Open a write transaction, which is on disk when the block ends."""
        self.prepare()
        with self._using(), self._write_lock, self.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else "BEGIN")
            yield connection
        self._check_file()

    def insert(self, table: Table) -> sqlite.Insert | postgresql.Insert:
        """Return an INSERT in this database's dialect, which supports ON CONFLICT."""
        return sqlite.insert(table) if self.file else postgresql.insert(table)

    @contextmanager
    def _private_file(self) -> Iterator[None]:
        """Lock an SQLite file for migration, create it if needed, and make it readable only by its owner."""
        if not self.file:
            yield
            return
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{self.file}.lock"):
            _make_private(self.file.resolve())
            yield

    def _using_file(self) -> AbstractContextManager[None]:
        self._check_file()
        return _as_unavailable()

    def _check_file(self) -> None:
        """Raise `Unavailable` if the file was deleted or replaced. SQLite would go on writing, and lose it all."""
        if self._opened_file_id and _file_id(self.file) != self._opened_file_id:
            raise Unavailable(
                f"The database {printable(str(self.file))} was deleted, emptied or moved while in use. "
                "Move it back; or stop the app, and restore a backup into an empty folder"
            )


class _ConnectionLimit:
    """Limits the threads that wait for PostgreSQL. After a failure, none waits for a free connection."""

    def __init__(self, timeout: float | None) -> None:
        self._free = threading.Semaphore(engines.CONNECTIONS)
        self._timeout = timeout
        self._failing = False

    @contextmanager
    def slot(self) -> Iterator[None]:
        if not self._free.acquire(timeout=0 if self._failing else self._timeout):
            self._failing = True
            raise Unavailable("The database cannot be used: every connection is waiting for it")
        try:
            with _as_unavailable():
                yield
            self._failing = False
        except Unavailable:
            self._failing = True
            raise
        finally:
            self._free.release()


def _make_private(file: Path) -> None:
    """Restrict an SQLite file and its side files to their owner. New side files inherit that from the main one."""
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


def _file_id(file: Path | None) -> tuple[int, int] | None:
    """Return a file's device and inode, or None if it is missing or empty."""
    try:
        found = file.stat() if file else None
    except OSError:
        return None
    return (found.st_dev, found.st_ino) if found and found.st_size else None


@contextmanager
def _as_unavailable() -> Iterator[None]:
    """Re-raise database and file errors as `Unavailable`. Integrity errors pass through."""
    try:
        yield
    except exc.IntegrityError:
        raise
    except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0]
        raise Unavailable(f"The database cannot be used: {printable(cause)}") from error
