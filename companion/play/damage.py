"""A stored game that can no longer be read. It is named and set aside, and its rows are left as they are."""

import json
from contextlib import suppress

from companion.formats.dates import played
from companion.formats.gamefile import read_game
from companion.formats.limits import Refusal
from companion.rules.table import Setup
from companion.rules.words import listed
from companion.store.games import GameRow

# What reading a row that holds anything at all may raise. A refusal is a ValueError.
UNREADABLE = (ValueError, TypeError, AttributeError, LookupError, OverflowError, RecursionError)


class Damaged(Refusal):
    code = "damaged"

    def __init__(self, row: GameRow) -> None:
        self.id = row.id
        self.setup: Setup | None = None
        self.created: str | None = None
        with suppress(*UNREADABLE):
            self.setup = read_game(json.loads(row.setup)).replay.start
        with suppress(*UNREADABLE):
            played(row.created)
            self.created = row.created
        self.name = f"The game of {self.setup.title} with {listed(self.setup.names)}" if self.setup else "A game"
        super().__init__(
            f"{self.name} is damaged, so it has been set aside. "
            "Whoever runs the app can bring it back from an earlier backup."
        )
