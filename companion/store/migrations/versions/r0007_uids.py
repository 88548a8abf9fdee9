"""Each game gets a uid, which its copies share, and a mark for a copy that is set aside.

Results are cleared, as a count that reopened a game no longer serves as its final count.
"""

from collections import Counter

from alembic import op
from sqlalchemy import Boolean, Column, Text, false, text

from companion.store.games import log_rows, matching_uid
from companion.store.tokens import new_token

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("games", Column("uid", Text))
    op.add_column("games", Column("aside", Boolean, nullable=False, server_default=false()))
    op.create_index("ix_games_uid", "games", ["uid"])
    op.create_index("ix_games_created", "games", ["created"])
    op.execute("UPDATE games SET result = NULL")
    connection = op.get_bind()
    stored = connection.execute(text("SELECT id, setup, created, version FROM games ORDER BY version DESC, id")).all()
    dates = Counter(game.created for game in stored)
    for id, setup, created, version in stored:
        # Copies share a date, so most games need no look at their log.
        log = log_rows(connection, id, 1, version) if dates[created] > 1 else []
        uid = matching_uid(connection, setup, created, log) or new_token()
        connection.execute(text("UPDATE games SET uid = :uid WHERE id = :id"), {"uid": uid, "id": id})
