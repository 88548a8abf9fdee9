"""Find, create and erase stored games.

Recent games are cached with their replays, so that a move costs about the same at any length. Every request still asks
the database for the version, so that nothing stale is served.
"""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import cast

from cachetools import LRUCache

from companion.formats.gamefile import GameFile
from companion.formats.limits import UserError
from companion.play.damage import Damaged
from companion.play.game import Game, result_column
from companion.rules.replay import T
from companion.rules.table import Table
from companion.store import games
from companion.store.database import Database, Unavailable
from companion.store.games import EntryRow, Head
from companion.store.tokens import TOKEN

# The cache's size is measured in entries, of about a kilobyte each. A set-up weighs about as much as 30.
_CAPACITY = 25_000
_SETUP_WEIGHT = 30
# Decks, long names and objections weigh more: this many characters take about a kilobyte.
_CHARACTERS_PER_ENTRY = 80
# A game is large if its stored log has more characters than this, which is about 700 moves.
_LARGE_LOG = 36_000
_MAX_TAGS = 4096


class NotFound(UserError):
    code = "not-found"

    def __init__(self) -> None:
        super().__init__("There is no game at this link. It may have been erased, or the link cut short.")


class Library:
    """The stored games, behind a cache of the recent ones."""

    def __init__(self, database: Database, before_large: Callable[[], object] = lambda: None) -> None:
        """`before_large` is called before a large game is replayed or returned. It may block, to bound memory."""
        self.database = database
        self._before_large = before_large
        self._recent: LRUCache[str, Game[Table]] = LRUCache(_CAPACITY, getsizeof=_weight)
        self._tags: LRUCache[Head, str] = LRUCache(_MAX_TAGS)
        self._lock = threading.Lock()

    def head(self, token: str, watching: bool = False) -> Head:
        """Look up a game's version by its playing or watching token, without loading it. Raise `NotFound`."""
        head = games.head(self.database, token, watching) if TOKEN.fullmatch(token) else None
        if not head:
            raise NotFound
        return head

    def find(self, token: str, watching: bool = False) -> Game[Table]:
        """Load a game by its playing or watching token. Raise `NotFound` or `Damaged`."""
        return self.load(self.head(token, watching))

    def again(self, game: Game[T]) -> Game[T]:
        """Reload a game, which another writer may have changed."""
        return cast(Game[T], self.find(game.id))

    def tag(self, head: Head) -> str:
        """Return a game's tag. Tags are cached for longer than games, so that polling needs no replay."""
        return self.cached_tag(head) or self.load(head).tag

    def cached_tag(self, head: Head) -> str | None:
        with self._lock:
            return self._tags.get(head)

    def load(self, head: Head) -> Game[Table]:
        """Return the game at `head` from the cache, or else read what the cache lacks from the database."""
        with self._lock:
            cached = self._recent.get(head.id)
        if cached:
            self._wait_if_large(cached.log)
            if cached.head == head:
                return cached
        game = (cached and self._extend_cached(cached, head)) or self._read(head)
        self._cache(game)
        return game

    def _extend_cached(self, cached: Game[Table], head: Head) -> Game[Table] | None:
        """Bring a cached game up to `head` by reading only the new entries. Return None if it needs a full read."""
        if not 0 < cached.version < head.version or cached.row.uid != head.uid:
            return None
        # A last entry that this server timed to the microsecond proves that the log is the same one.
        last = cached.log[-1]
        if last.at != cached.row.updated:
            return None
        with self.database.reading() as connection:
            rows = games.log_rows(connection, head.id, cached.version, head.version)
        if rows[:1] != [last] or len(rows) != head.version - cached.version + 1:
            return None
        # Rows with no key come from an import, which also changes columns that the head does not have.
        if not all(row.key for row in rows):
            return None
        with suppress(UserError):
            return cached.with_rows(rows[1:], head.updated)
        return None

    def _read(self, head: Head) -> Game[Table]:
        with self.database.snapshot() as connection:
            if not (row := games.game_row(connection, head.id)):
                raise NotFound
            log = games.log_rows(connection, row.id, 1, row.version)
        self._wait_if_large(log)
        try:
            return Game.from_rows(row, log)
        except UserError as cause:
            damaged = Damaged(row)
            # A whole id gives the right to play, so only its start is logged.
            logging.getLogger(__name__).warning("%s (%.6s…) is set aside. %s", damaged.name, row.id, cause)
            with suppress(Unavailable):
                games.store_results(self.database, {head: None})
            raise damaged from cause

    def each(self, heads: Iterable[Head]) -> Iterator[Game[Table]]:
        """Load each game, skipping any that is damaged or has just been erased."""
        for head in heads:
            try:
                yield self.load(head)
            except (NotFound, Damaged):
                continue

    def create(
        self, file: GameFile, creator: str | None = None, id: str | None = None, origin: str | None = None
    ) -> Game[Table]:
        return self.add(Game.unstored(file, id), creator, origin)

    def add(self, game: Game[Table], creator: str | None, origin: str | None, aside: bool = False) -> Game[Table]:
        """Store a new game and return it. If one with the same id or origin exists, return that one instead."""
        games.create(
            self.database,
            game.row,
            game.log,
            result=result_column(game),
            origin=origin or game.id,
            creator=creator,
            aside=aside,
        )
        head = games.made_by(self.database, origin) if origin else None
        return self.load(head or self.head(game.id))

    def append(self, before: Game[Table], after: Game[Table]) -> bool:
        """Store the entries that `after` adds to `before`. Return False if another writer changed the game first."""
        added = after.log[before.version :]
        stored = games.append(self.database, before.head, after.row, added, result_column(after))
        if stored:
            self._cache(after)
        return stored

    def erase(self, id: str) -> None:
        games.erase(self.database, id)

    def _cache(self, game: Game[Table]) -> None:
        tag = game.tag
        with self._lock:
            self._recent[game.id] = game
            self._tags[game.head] = tag

    def _wait_if_large(self, log: Sequence[EntryRow]) -> None:
        if sum(len(row.body) for row in log) > _LARGE_LOG:
            self._before_large()


def _weight(game: Game[Table]) -> int:
    """Estimate a game's memory in kilobytes, for the cache."""
    objections = (objection.text for step in game.replay.steps for objection in step.objections)
    text = sum(len(row.body) for row in game.log) + sum(map(len, objections))
    weight = max(_SETUP_WEIGHT, len(game.row.setup) // _CHARACTERS_PER_ENTRY) + max(
        game.size, text // _CHARACTERS_PER_ENTRY
    )
    # The cache raises an error for an item that is larger than its capacity.
    return min(weight, _CAPACITY)
