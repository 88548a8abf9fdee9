"""Unguessable tokens, and the secrets that every worker and instance shares."""

import re
import secrets as system_secrets

from sqlalchemy import select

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
        return list(connection.scalars(select(secrets.c.value).where(secrets.c.name.startswith("host"))))


def _made_once(database: Database, name: str) -> str:
    query = select(secrets.c.value).where(secrets.c.name == name)
    with database.reading() as connection:
        if value := connection.scalar(query):
            return str(value)
    with database.writing() as connection:
        connection.execute(database.insert(secrets).values(name=name, value=new_token()).on_conflict_do_nothing())
        return str(connection.scalar(query))
