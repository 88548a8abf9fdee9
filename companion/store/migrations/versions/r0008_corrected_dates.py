"""A game's date can be corrected. Results are cleared, as a count that is out of date no longer settles a game."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("games", Column("corrected_date", Text))
    op.execute("UPDATE games SET result = NULL")
