"""Each game keeps its result. Those stored so far get theirs when it is first asked for."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", Column("result", Text))
