"""Logs may now hold a `source`, so an older release must refuse. Results are cleared, as they count the die anew."""

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.execute("UPDATE games SET result = NULL")
