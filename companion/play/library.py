"""Finding, creating and erasing games, with the recent ones kept replayed in memory."""

import threading
from collections.abc import Iterable, Iterator
from typing import cast

from cachetools import LRUCache

from companion.formats.gamefile import GameFile
from companion.formats.limits import Refusal
from companion.play.game import Game, file_rows
from companion.rules.replay import T
from companion.rules.table import Table
from companion.store import games
from companion.store.database import Database
from companion.store.games import Head
from companion.store.tokens import TOKEN, new_token

# The cache's size, in entries of about a kilobyte each. A set-up weighs about as much as 30.
_CAPACITY = 25_000
_SETUP_WEIGHT = 30


class NotFound(Refusal):
    code = "not-found"

    def __init__(self) -> None:
        super().__init__("There is no game at this link. It may have been erased, or the link cut short.")


class Library:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._recent: LRUCache[str, Game[Table]] = LRUCache(_CAPACITY, getsizeof=lambda game: game.size + _SETUP_WEIGHT)
        self._lock = threading.Lock()

    def head(self, token: str, watching: bool = False) -> Head:
        head = games.head(self.database, token, watching) if TOKEN.fullmatch(token) else None
        if not head:
            raise NotFound
        return head

    def find(self, token: str, watching: bool = False) -> Game[Table]:
        return self.load(self.head(token, watching))

    def again(self, game: Game[T]) -> Game[T]:
        """The same game as it stands now."""
        return cast(Game[T], self.find(game.id))

    def load(self, head: Head) -> Game[Table]:
        """The database is always asked for the head, so a kept game is never served stale."""
        with self._lock:
            kept = self._recent.get(head.id)
        if kept and kept.head == head:
            return kept
        with self.database.reading() as connection:
            game = None
            if kept and 0 < kept.version < head.version:
                # Reading from our last entry on proves that this is still the log we hold.
                rows = games.log_rows(connection, head.id, kept.version, head.version)
                if rows[:1] == [kept.log[-1]]:
                    game = kept.with_rows(rows[1:], head.updated)
            if not game:
                if not (row := games.game_row(connection, head.id)):
                    raise NotFound
                game = Game.from_rows(row, games.log_rows(connection, head.id, 1, row.version))
        self.keep(game)
        return game

    def each(self, heads: Iterable[Head]) -> Iterator[Game[Table]]:
        for head in heads:
            try:
                yield self.load(head)
            except NotFound:
                continue

    def create(self, file: GameFile, creator: str | None = None, id: str | None = None) -> Game[Table]:
        """Creating the same id again gives the game that is already there."""
        row, log = file_rows(file, id or new_token(), new_token())
        games.create(self.database, row, log, creator)
        return self.find(row.id)

    def erase(self, id: str) -> None:
        games.erase(self.database, id)

    def keep(self, game: Game[Table]) -> None:
        with self._lock:
            self._recent[game.id] = game
