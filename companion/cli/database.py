"""Open the database for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import click

from companion import settings
from companion.formats.limits import UserError
from companion.formats.text import printable
from companion.store.database import Database, Unavailable

# The timeout is in seconds. A nightly backup must not wait for ever on a frozen database.
_TIMEOUT = 60


class NoDatabase(UserError):
    pass


@contextmanager
def opened(creating: bool = True) -> Iterator[Database]:
    """Open and migrate the database. Unless `creating` is true, raise `NoDatabase` if there is none."""
    try:
        with closing(Database(settings.database_url(), _TIMEOUT)) as database:
            if not (creating or database.exists()):
                raise NoDatabase(
                    f"There is no database {location(database)}. Check COMPANION_DATA_DIR and DATABASE_URL."
                )
            database.prepare()
            yield database
    except Unavailable as error:
        raise click.ClickException(str(error)) from None


def location(database: Database) -> str:
    """Say where the database is, for a message."""
    return f"at {printable(str(database.file))}" if database.file else "of Petal Companion's at DATABASE_URL"
