"""Upgrade a database to this release's schema."""

from pathlib import Path

from sqlalchemy import Connection, inspect

from companion.formats.limits import UserError
from companion.formats.text import quoted

_FOLDER = Path(__file__).parent
# Files are named r0001_what_it_does.py, so the usual start needs no Alembic import.
REVISIONS = sorted(path.name[1:5] for path in _FOLDER.glob("versions/r*.py"))


def upgrade(connection: Connection) -> None:
    """Run any pending migrations. The caller must hold the migration lock and a transaction."""
    current = None
    if inspect(connection).has_table("alembic_version"):
        current = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if current == REVISIONS[-1]:
        return
    if current is not None and current not in REVISIONS:
        raise UserError(
            f"The database comes from a newer Petal Companion (schema {quoted(current)}). Upgrade to open it."
        )

    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
    command.upgrade(config, "head")
