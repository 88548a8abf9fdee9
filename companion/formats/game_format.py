"""The interface through which shared code reads and writes each game."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic

from companion.formats.fields import Fields, Value
from companion.formats.jsontext import Json
from companion.formats.moves import MoveFormat
from companion.rules.moves import Move, UnknownMove
from companion.rules.replay import Replay, T
from companion.rules.sheaf.deck import Deck
from companion.rules.table import Setup, Table
from companion.rules.words import ordinal

Readers = Mapping[str, Callable[[Value], object]]
# This is the deck for a game file that has none. None means the standard deck.
DefaultDeck = Deck | None


class GameFormat(ABC, Generic[T]):
    """One game's part of the game file, the API's state and the text report."""

    setup: type[Setup]
    moves: Sequence[MoveFormat[Move]]
    # These read the set-up attributes that a `setup` entry may correct. A file holds `rulings` in an object of that
    # name, and `options` at its top level.
    rulings: ClassVar[Readers] = {}
    options: ClassVar[Readers] = {}
    # These name the set-up fields that never change, and a player's fields besides name and colour.
    fixed_fields: tuple[str, ...] = ()
    player_fields: tuple[str, ...] = ()

    @property
    def correctable(self) -> tuple[str, ...]:
        """The fields that a `setup` entry may hold."""
        return ("players", "first", "rulings", *self.options)

    @cached_property
    def by_name(self) -> dict[str, MoveFormat[Move]]:
        return {kind.name: kind for kind in self.moves}

    def kind_of(self, move: Move) -> MoveFormat[Move]:
        for kind in self.moves:
            if type(move) is kind.move:
                return kind
        raise UnknownMove(move, self.setup.title)

    def read_fixed(self, fields: Fields, default_deck: DefaultDeck) -> Json:
        """Read the set-up attributes that `fixed_fields` hold."""
        return {}

    def write_fixed(self, attributes: Json) -> Json:
        return {}

    def read_player(self, fields: Fields, options: Json) -> Json:
        """Read the player attributes that `player_fields` hold. `options` are those that the game began with."""
        return {}

    def write_table(self, table: T) -> Json:
        """Return this game's own fields for the API's state."""
        return {}

    @abstractmethod
    def write_seat(self, table: T, seat: int) -> Json:
        """Return this game's own fields for one player in the API's state."""

    def write_seats(self, game: Replay[T]) -> list[Json]:
        """Return `write_seat` for every seat. Override this to add fields that need the whole log."""
        return [self.write_seat(game.table, seat) for seat in range(len(game.table.setup.players))]

    @abstractmethod
    def report(self, game: Replay[T]) -> Iterator[str]:
        """Yield the rounds and the result as lines of text, for `companion replay`."""

    def settled(self, game: Replay[T], imported: int) -> bool:
        """Whether the result may be shown. The first `imported` entries came in a file."""
        return game.table.over

    def counts(self, game: Replay[T]) -> Counter[str]:
        """Return this game's own counts for History. They are stored, so a change needs a migration to clear them."""
        return Counter()


def outcome_line(table: Table) -> str:
    """Return the report's line that says who won, or that the game is not over."""
    if table.over:
        return f"{table.verdict}."
    turn = "" if table.next is None else f"; {table.setup.names[table.next]} is next"
    return f"The game is not over{turn}. If it ended now:"


def standing_line(table: Table, seat: int) -> str:
    """Return the report's line with a seat's place, name and total."""
    gone = f" ({table.attendance(seat)})" if table.attendance(seat) else ""
    return f"  {ordinal(table.places[seat])}  {table.setup.names[seat]}: {table.totals[seat]}{gone}"
