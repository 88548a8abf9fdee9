"""Results are cleared, as Garden Friends that nobody counted no longer break a tie."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.execute("UPDATE games SET result = NULL")
