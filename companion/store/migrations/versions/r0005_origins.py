"""Each game keeps its origin apart from its id. Results are cleared, as they now leave out seats that never played."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("games", Column("origin", Text))
    # Until now an origin served as the id.
    op.execute("UPDATE games SET origin = id, result = NULL")
    op.create_index("ix_games_origin", "games", ["origin"], unique=True)
