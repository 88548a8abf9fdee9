"""A stored game: its rows, its replay, and where it stands."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic

from companion.formats import jsontext
from companion.formats.entries import check_every_entry, read_entry, weight, write_entry
from companion.formats.gamefile import GameFile, read_game, write_header
from companion.formats.games import FORMATS
from companion.formats.limits import UserError
from companion.formats.results import result_of, result_text
from companion.play.damage import stored_json, stored_time
from companion.rules.log import Entry, NothingToActOn
from companion.rules.replay import Replay, T_co
from companion.rules.seating import MAX_SEATS
from companion.rules.table import Table
from companion.store.database import now
from companion.store.games import EntryRow, GameRow, Head
from companion.store.tokens import new_token


@dataclass(frozen=True)
class Game(Generic[T_co]):
    row: GameRow
    log: tuple[EntryRow, ...]
    replay: Replay[T_co]
    # The total weight of the entries, which the limit applies to.
    size: int
    # A hash chain over the log's rows, so that a new entry needs only its own row hashed.
    digest: str = ""

    @staticmethod
    def from_rows(row: GameRow, log: Sequence[EntryRow]) -> "Game[Table]":
        """Replay a game from its database rows. Raise `UserError` if they are damaged."""
        if len(log) != row.version or row.imported not in range(len(log) + 1):
            raise UserError("Its log is not as long as it should be.")
        # Pages read these times without checking them.
        for moment in (row.created, row.updated):
            stored_time(moment)
        setup_file = read_game(stored_json(row.setup, "Set-up").raw)
        unplayed = Game(row, (), setup_file.replay, 0)
        return unplayed.with_rows(log, row.updated)

    @staticmethod
    def from_file(file: GameFile, row: GameRow, log: Sequence[EntryRow]) -> "Game[Table]":
        size = sum(map(weight, file.replay.log.entries))
        return Game(row, tuple(log), file.replay, size, _hash_chain("", log))

    @staticmethod
    def unstored(file: GameFile, id: str | None = None) -> "Game[Table]":
        """Return the file's game with new links, ready to be stored."""
        row, log = file_rows(file, id or new_token(), new_token())
        return Game.from_file(file, row, log)

    def with_rows(self, added: Sequence[EntryRow], updated: str) -> "Game[T_co]":
        """Return the game with more rows from the database. Raise `UserError` if they are damaged."""
        values = (stored_json(row.body, f"Entry {number}") for number, row in enumerate(added, len(self.log) + 1))
        entries = [read_entry(value, self.replay.start, MAX_SEATS)[0] for value in values]
        check_every_entry(self.replay.start, (*self.replay.log.entries, *entries))
        try:
            return self.with_entries(entries, added, updated)
        except NothingToActOn as error:
            raise UserError(f"Entry {error.number}: {error}") from None

    def with_entries(self, entries: Sequence[Entry], rows: Sequence[EntryRow], updated: str) -> "Game[T_co]":
        """Return the game with entries appended. `rows` holds the same entries as they are stored."""
        replay = self.replay.plus(entries)
        row = self.row._replace(version=replay.version, updated=updated, corrected_date=replay.log.corrected_date)
        size = self.size + sum(map(weight, entries))
        return Game(row, (*self.log, *rows), replay, size, _hash_chain(self.digest, rows))

    def with_row(self, **columns: Any) -> "Game[T_co]":
        return replace(self, row=self.row._replace(**columns))

    def up_to(self, version: int) -> "Game[Table]":
        """Return the game as it was when its log had that length."""
        row = self.row._replace(version=version, imported=min(self.row.imported, version))
        return Game.from_rows(row, self.log[:version])

    def tag_at(self, version: int) -> str:
        """Return the version with a digest of the log up to it. After a restore, two logs may share a version."""
        digest = self.digest if version == self.version else _hash_chain("", self.log[:version])
        with_setup = hashlib.sha256(f"{self.row.setup}{digest}".encode()).hexdigest()
        return f"{version}-{with_setup[:10]}"

    @cached_property
    def tag(self) -> str:
        return self.tag_at(self.version)

    def number_of(self, key: str) -> int | None:
        """Return the number of the entry that was recorded with that key, if any."""
        return next((number for number, row in enumerate(self.log, 1) if row.key == key), None)

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def version(self) -> int:
        return self.row.version

    @property
    def head(self) -> Head:
        return Head(self.row.id, self.row.version, self.row.updated, self.row.uid)

    @property
    def file(self) -> GameFile:
        return GameFile(self.replay, self.row.created, [row.at for row in self.log], self.row.uid)


def _hash_chain(digest: str, rows: Sequence[EntryRow]) -> str:
    for body, key, at in rows:
        digest = hashlib.sha256(f"{digest}{body}{key}{at}".encode()).hexdigest()
    return digest


def entry_row(entry: Entry, game: str, key: str | None, at: str | None) -> EntryRow:
    return EntryRow(jsontext.dumps(write_entry(entry, game)), key, at)


def file_rows(file: GameFile, id: str, watch: str) -> tuple[GameRow, list[EntryRow]]:
    """Return the database rows for a game file, with those playing and watching tokens."""
    start, entries, when = file.replay.start, file.replay.log.entries, now()
    header = jsontext.dumps(write_header(start))
    row = GameRow(id, watch, header, file.created or when, len(entries), len(entries), when, file.uid or new_token())
    row = row._replace(corrected_date=file.replay.log.corrected_date)
    return row, [entry_row(entry, start.game, None, at) for entry, at in zip(entries, file.times, strict=True)]


def settled(game: Game[Table]) -> bool:
    """Whether the game is over and any final count is confirmed, so that its result may be shown."""
    return FORMATS[game.replay.start.game].settled(game.replay, game.row.imported)


def status(game: Game[Table]) -> str:
    """Describe the game in a few words for a list: its round, or its winner."""
    table = game.replay.table
    if settled(game):
        return table.verdict if table.undecided else f"{table.verdict} with {table.totals[table.winners[0]]}"
    return "Waiting for the final count" if table.over else f"Round {table.round}"


def result_column(game: Game[Table]) -> str:
    """Return the text of the `result` column, which is written with every change to the log."""
    result = result_of(game.replay) if settled(game) else None
    return result_text(result, game.version)
