"""Unguessable tokens, and the secrets that every worker and instance shares."""

import hashlib
import re
import secrets as system_secrets
from collections.abc import Iterable

from sqlalchemy import Connection, delete, select

from companion.store.database import Database
from companion.store.schema import secrets

# 128 bits in hexadecimal: safe in an address, on a command line and at the end of a sentence.
TOKEN = re.compile("[0-9a-f]{32}")


def new_token() -> str:
    return system_secrets.token_hex(16)


def secret_key(database: Database) -> str:
    return _made_once(database, "secret-key")


def host_token(database: Database) -> str:
    return _made_once(database, "host")


def host_tokens(database: Database) -> list[str]:
    """This server's own, and those that backups brought along."""
    with database.reading() as connection:
        return stored_hosts(connection)


def stored_hosts(connection: Connection) -> list[str]:
    """This server's own comes first."""
    return _named(connection, "host")


def revoked_hosts(connection: Connection) -> list[str]:
    """The digests of the host's tokens that have been replaced."""
    return _named(connection, "revoked")


def revoke_hosts(database: Database) -> None:
    """Ends every host's token for good. `host_token` then makes a new one."""
    with database.writing() as connection:
        merge_hosts(database, connection, [], map(_digest, stored_hosts(connection)))


def merge_hosts(database: Database, connection: Connection, tokens: Iterable[str], revoked: Iterable[str]) -> None:
    """Adds a backup's tokens and revocations. If this server has no token of its own, the first becomes that."""
    adding = database.insert(secrets).on_conflict_do_nothing()
    for digest in revoked:
        connection.execute(adding, {"name": f"revoked-{digest}", "value": digest})
    ended = revoked_hosts(connection)
    gone = [token for token in stored_hosts(connection) if _digest(token) in ended]
    connection.execute(delete(secrets).where(secrets.c.value.in_(gone)))
    for token in (token for token in tokens if _digest(token) not in ended):
        for name in ("host", f"host-{_digest(token)}"):
            if token not in stored_hosts(connection):
                connection.execute(adding, {"name": name, "value": token})


def _named(connection: Connection, prefix: str) -> list[str]:
    query = select(secrets.c.value).where(secrets.c.name.startswith(prefix)).order_by(secrets.c.name)
    return list(connection.scalars(query))


def _digest(token: str) -> str:
    """A revoked token may still open another server, so only this is kept of it."""
    return hashlib.sha256(token.encode()).hexdigest()[:32]


def _made_once(database: Database, name: str) -> str:
    query = select(secrets.c.value).where(secrets.c.name == name)
    with database.reading() as connection:
        if value := connection.scalar(query):
            return str(value)
    with database.writing() as connection:
        connection.execute(database.insert(secrets).values(name=name, value=new_token()).on_conflict_do_nothing())
        return str(connection.scalar(query))
