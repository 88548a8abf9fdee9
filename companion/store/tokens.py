"""Unguessable tokens, and the secrets that every worker and instance shares."""

import hashlib
import re
import secrets as system_secrets
from collections.abc import Iterable

from sqlalchemy import Connection, delete, select

from companion.store.database import Database
from companion.store.schema import secrets

# A token is 128 bits in hexadecimal, which is safe in an address, on a command line and at the end of a sentence.
TOKEN = re.compile("[0-9a-f]{32}")


def new_token() -> str:
    return system_secrets.token_hex(16)


def secret_key(database: Database) -> str:
    return _get_or_create(database, "secret-key")


def host_token(database: Database) -> str:
    return _get_or_create(database, "host")


def host_tokens(database: Database) -> list[str]:
    """Return every valid host token: this server's own, and those restored from backups."""
    with database.reading() as connection:
        return stored_hosts(connection)


def stored_hosts(connection: Connection) -> list[str]:
    """Return every valid host token, with this server's own first."""
    return _with_prefix(connection, "host")


def revoked_hosts(connection: Connection) -> list[str]:
    """Return the digests of the host tokens that have been revoked."""
    return _with_prefix(connection, "revoked")


def revoke_hosts(database: Database) -> None:
    """Revoke every host token permanently. `host_token` then creates a new one."""
    with database.writing() as connection:
        merge_hosts(database, connection, [], map(_digest, stored_hosts(connection)))


def merge_hosts(database: Database, connection: Connection, tokens: Iterable[str], revoked: Iterable[str]) -> None:
    """Add a backup's tokens and revocations. If this server has no token, the first one becomes its own."""
    adding = database.insert(secrets).on_conflict_do_nothing()
    for digest in revoked:
        connection.execute(adding, {"name": f"revoked-{digest}", "value": digest})
    revoked_digests = revoked_hosts(connection)
    gone = [token for token in stored_hosts(connection) if _digest(token) in revoked_digests]
    connection.execute(delete(secrets).where(secrets.c.value.in_(gone)))
    for token in (token for token in tokens if _digest(token) not in revoked_digests):
        for name in ("host", f"host-{_digest(token)}"):
            if token not in stored_hosts(connection):
                connection.execute(adding, {"name": name, "value": token})


def _with_prefix(connection: Connection, prefix: str) -> list[str]:
    query = select(secrets.c.value).where(secrets.c.name.startswith(prefix)).order_by(secrets.c.name)
    return list(connection.scalars(query))


def _digest(token: str) -> str:
    """Hash a token. Only the hash of a revoked token is stored, since it may still be valid on another server."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def _get_or_create(database: Database, name: str) -> str:
    """Return the secret with that name, creating it on first use."""
    query = select(secrets.c.value).where(secrets.c.name == name)
    with database.reading() as connection:
        if value := connection.scalar(query):
            return str(value)
    with database.writing() as connection:
        connection.execute(database.insert(secrets).values(name=name, value=new_token()).on_conflict_do_nothing())
        return str(connection.scalar(query))
