"""Finding, creating and erasing games.

Recent games are kept replayed, so that a move costs about the same at any length. Every request still asks the
database for the version, so that nothing stale is served.
"""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import cast

from cachetools import LRUCache

from companion.formats.gamefile import GameFile
from companion.formats.limits import Refusal
from companion.play.damage import Damaged
from companion.play.game import Game
from companion.play.outcome import kept_result
from companion.rules.replay import T
from companion.rules.table import Table
from companion.store import games
from companion.store.database import Database, Unavailable
from companion.store.games import EntryRow, Head
from companion.store.tokens import TOKEN

# The cache's size, in entries of about a kilobyte each. A set-up weighs about as much as 30.
_CAPACITY = 25_000
_SETUP_WEIGHT = 30
# Decks, long names and objections weigh more: about a kilobyte for this many characters.
_CHARACTERS = 80
# In characters of stored log: about 700 moves.
_LARGE = 36_000
_TAGS = 4096


class NotFound(Refusal):
    code = "not-found"

    def __init__(self) -> None:
        super().__init__("There is no game at this link. It may have been erased, or the link cut short.")


class Library:
    def __init__(self, database: Database, before_large: Callable[[], object] = lambda: None) -> None:
        """`before_large` is called before a game that takes megabytes is replayed or handed out, and may wait."""
        self.database = database
        self._before_large = before_large
        self._recent: LRUCache[str, Game[Table]] = LRUCache(_CAPACITY, getsizeof=_weight)
        self._tags: LRUCache[Head, str] = LRUCache(_TAGS)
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

    def tag(self, head: Head) -> str:
        """Tags outlast their games in memory, so that polling replays nothing."""
        with self._lock:
            tag = self._tags.get(head)
        return tag or self.load(head).tag

    def load(self, head: Head) -> Game[Table]:
        """The database is always asked for the head, so a kept game is never served stale."""
        with self._lock:
            kept = self._recent.get(head.id)
        if kept:
            self._admit(kept.log)
            if kept.head == head:
                return kept
        game = (kept and self._played_on(kept, head)) or self._read(head)
        self.keep(game)
        return game

    def _played_on(self, kept: Game[Table], head: Head) -> Game[Table] | None:
        """A last entry that this server timed, to the microsecond, proves that the log is still the one we hold."""
        if not 0 < kept.version < head.version or kept.log[-1].at != kept.row.updated or kept.row.uid != head.uid:
            return None
        with self.database.reading() as connection:
            rows = games.log_rows(connection, head.id, kept.version, head.version)
        # An import adds rows with no key, and changes more than the head tells.
        if rows[:1] == [kept.log[-1]] and len(rows) == head.version - kept.version + 1 and all(row.key for row in rows):
            with suppress(Refusal):
                return kept.with_rows(rows[1:], head.updated)
        return None

    def _read(self, head: Head) -> Game[Table]:
        with self.database.snapshot() as connection:
            if not (row := games.game_row(connection, head.id)):
                raise NotFound
            log = games.log_rows(connection, row.id, 1, row.version)
        self._admit(log)
        try:
            return Game.from_rows(row, log)
        except Refusal as cause:
            damaged = Damaged(row)
            # A whole id is the right to play, so the log gets only its start.
            logging.getLogger(__name__).warning("%s (%.6s…) is set aside. %s", damaged.name, row.id, cause)
            with suppress(Unavailable):
                games.keep_results(self.database, {head: None})
            raise damaged from cause

    def each(self, heads: Iterable[Head]) -> Iterator[Game[Table]]:
        """Leaves out what is damaged, or has just been erased."""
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
        """The same id or origin gives the game that is there already. After an erasure, an origin gets new links."""
        games.create(
            self.database,
            game.row,
            game.log,
            result=kept_result(game),
            origin=origin or game.id,
            creator=creator,
            aside=aside,
        )
        return self.load((origin and games.made_by(self.database, origin)) or self.head(game.id))

    def append(self, before: Game[Table], after: Game[Table]) -> bool:
        """False if another writer got there first."""
        if stored := games.append(
            self.database, before.head, after.row, after.log[before.version :], kept_result(after)
        ):
            self.keep(after)
        return stored

    def erase(self, id: str) -> None:
        games.erase(self.database, id)

    def keep(self, game: Game[Table]) -> None:
        tag = game.tag
        with self._lock:
            self._recent[game.id], self._tags[game.head] = game, tag

    def _admit(self, log: Sequence[EntryRow]) -> None:
        if sum(len(row.body) for row in log) > _LARGE:
            self._before_large()


def _weight(game: Game[Table]) -> int:
    objections = (objection.text for step in game.replay.steps for objection in step.objections)
    text = sum(len(row.body) for row in game.log) + sum(map(len, objections))
    weight = max(_SETUP_WEIGHT, len(game.row.setup) // _CHARACTERS) + max(game.size, text // _CHARACTERS)
    # The cache refuses what could never fit.
    return min(weight, _CAPACITY)
