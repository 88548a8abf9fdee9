"""Games, their logs, each browser's list and Friends, and the server's secrets."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "games",
        Column("id", Text, primary_key=True),
        Column("watch", Text, nullable=False, unique=True),
        Column("setup", Text, nullable=False),
        Column("created", Text, nullable=False),
        Column("imported", Integer, nullable=False),
        Column("version", Integer, nullable=False),
        Column("updated", Text, nullable=False, index=True),
    )
    op.create_table(
        "entries",
        Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("body", Text, nullable=False),
        Column("key", Text),
        Column("at", Text),
    )
    op.create_table(
        "listings",
        Column("browser", Text, primary_key=True),
        Column("game", Text, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True, index=True),
        Column("creator", Boolean, nullable=False),
        Column("shown", Boolean, nullable=False),
    )
    op.create_table(
        "friends",
        Column("browser", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("body", Text, nullable=False),
        Column("used", Text, nullable=False),
    )
    op.create_table("secrets", Column("name", Text, primary_key=True), Column("value", Text, nullable=False))
