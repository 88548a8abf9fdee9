"""Detect and report a stored game that can no longer be read. Its rows are left unchanged.

Only a `UserError` from validation counts as damage. Any other error is a bug, and keeps its traceback.
"""

import json
from contextlib import suppress

from companion.formats.dates import played
from companion.formats.fields import Value
from companion.formats.gamefile import read_game
from companion.formats.limits import UserError
from companion.formats.text import quoted
from companion.rules.table import Setup
from companion.rules.words import listed
from companion.store.games import GameRow


def stored_json(cell: str, place: str) -> Value:
    """Parse a JSON column, or raise `UserError`. In a damaged SQLite file, it may hold anything."""
    try:
        return Value(json.loads(cell), place)
    except (ValueError, TypeError, RecursionError):
        raise UserError(f"{place}: {quoted(cell)} is not JSON.") from None


def stored_time(cell: str) -> str:
    """Return a time column unchanged, or raise `UserError` if it is not a time."""
    try:
        played(cell)
    except (ValueError, TypeError, OverflowError):
        raise UserError(f"{quoted(cell)} is not a time.") from None
    return cell


class Damaged(UserError):
    """The error for a damaged game. It holds the game's set-up and date if they can still be read."""

    code = "damaged"

    def __init__(self, row: GameRow) -> None:
        self.id = row.id
        self.setup: Setup | None = None
        self.created: str | None = None
        with suppress(UserError):
            self.setup = read_game(stored_json(row.setup, "Set-up").raw).replay.start
        with suppress(UserError):
            self.created = stored_time(row.created)
        self.name = f"The game of {self.setup.title} with {listed(self.setup.names)}" if self.setup else "A game"
        super().__init__(
            f"{self.name} is damaged, so it has been set aside. "
            "Whoever runs the app can bring it back from an earlier backup."
        )
