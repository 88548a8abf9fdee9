"""Parse a database URL, and create the SQLAlchemy engine for SQLite or PostgreSQL."""

import sys
from functools import partial
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, exc, make_url

from companion.formats.limits import UserError

CONNECTIONS = 10
_WAIT_SECONDS = 10


def parse(address: str) -> URL:
    # A folder's name may hold ? or %, which a URL would read as something else.
    if address.startswith("sqlite:///") and (path := address.removeprefix("sqlite:///")) not in ("", ":memory:"):
        return URL.create("sqlite", database=path)
    try:
        url = make_url(address)
        if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
            return url.set(drivername="postgresql+psycopg")
    except (exc.ArgumentError, ValueError):
        pass
    raise UserError("DATABASE_URL must be postgresql://user:password@host/name, or sqlite:/// and a file's path.")


def sqlite_engine(url: URL) -> Engine:
    engine = _engine(url, connect_args={"timeout": _WAIT_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # One damaged byte would otherwise fail every query that meets its row.
        connection.text_factory = partial(str, encoding="utf-8", errors="replace")
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA synchronous = FULL")
        # On macOS a plain fsync stops at the drive's cache.
        connection.execute("PRAGMA fullfsync = ON")
        if sys.platform == "win32":
            # Closing the console ends the process before it can checkpoint, so each commit does that.
            connection.execute("PRAGMA wal_autocheckpoint = 1")

    return engine


def postgres_engine(url: URL, timeout: float | None) -> Engine:
    try:
        from companion.store.postgres import TimeoutConnection
    except ImportError:
        raise UserError('PostgreSQL needs its driver: run pip install ".[postgres]" in the project folder.') from None

    defaults = {"connect_timeout": 2, "tcp_user_timeout": _WAIT_SECONDS * 1000}
    connect_args = {name: value for name, value in defaults.items() if name not in url.query}
    engine = _engine(url, pool_pre_ping=True, connect_args=connect_args)

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, args: list[Any], options: dict[str, Any]) -> TimeoutConnection:
        connection = TimeoutConnection.connect(*args, **options)
        connection.timeout = timeout
        return connection

    return engine


def _engine(url: URL, **options: Any) -> Engine:
    # Autocommit is on because reads need no transaction and writes begin their own. Parameters are hidden from error
    # messages because they hold secret links.
    return create_engine(
        url,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_timeout=_WAIT_SECONDS,
        pool_use_lifo=True,
        **options,
    )
