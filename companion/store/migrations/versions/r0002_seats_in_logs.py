"""Logs may now hold `seats` and `begin-round`. No table changes: the number alone makes an older release refuse."""

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    pass
