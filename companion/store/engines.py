"""A database's address, and how each kind is connected to."""

import sys
from functools import partial
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, exc, make_url

from companion.formats.limits import Refusal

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
    raise Refusal("DATABASE_URL must be postgresql://user:password@host/name, or sqlite:/// and a file's path.")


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


def postgres_engine(url: URL, patience: float | None) -> Engine:
    try:
        from companion.store.postgres import Impatient
    except ImportError:
        raise Refusal('PostgreSQL needs its driver: run pip install ".[postgres]" in the project folder.') from None

    limits = {"connect_timeout": 2, "tcp_user_timeout": _WAIT_SECONDS * 1000}
    engine = _engine(url, pool_pre_ping=True, connect_args={k: v for k, v in limits.items() if k not in url.query})

    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, args: list[Any], options: dict[str, Any]) -> Impatient:
        connection = Impatient.connect(*args, **options)
        connection.patience = patience
        return connection

    return engine


def _engine(url: URL, **options: Any) -> Engine:
    # Reads need no transaction, and writes begin their own. Parameters hold secret links.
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
