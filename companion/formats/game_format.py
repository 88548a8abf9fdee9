"""What a game tells the shared readers and writers about itself."""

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
# For a game file that brings no deck of its own; None is the standard one.
DefaultDeck = Deck | None


class GameFormat(ABC, Generic[T]):
    setup: type[Setup]
    moves: Sequence[MoveFormat[Move]]
    # Attributes of the set-up that a `setup` entry may correct: those stored under `rulings`, and those beside it.
    rulings: ClassVar[Readers] = {}
    options: ClassVar[Readers] = {}
    # The set-up's fields that stay for the whole game, and a player's fields besides name and colour.
    fixed_fields: tuple[str, ...] = ()
    player_fields: tuple[str, ...] = ()

    @property
    def correctable(self) -> tuple[str, ...]:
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
        return {}

    def write_fixed(self, attributes: Json) -> Json:
        return {}

    def read_player(self, fields: Fields, options: Json) -> Json:
        """The attributes of one player that `player_fields` hold. `options` are those that the game began with."""
        return {}

    def write_table(self, table: T) -> Json:
        """What this game adds to a state."""
        return {}

    @abstractmethod
    def write_seat(self, table: T, seat: int) -> Json:
        """What it adds to each player of a state."""

    def write_seats(self, game: Replay[T]) -> list[Json]:
        """The same for every seat, with anything that only the log can tell."""
        return [self.write_seat(game.table, seat) for seat in range(len(game.table.setup.players))]

    @abstractmethod
    def report(self, game: Replay[T]) -> Iterator[str]:
        """The rounds and the result, as lines of text."""

    def settled(self, game: Replay[T], imported: int) -> bool:
        """Whether the result may be shown. The first `imported` entries came in a file."""
        return game.table.over

    def counts(self, game: Replay[T]) -> Counter[str]:
        """Figures of its own for History. They are stored, so a change here needs a migration that clears results."""
        return Counter()


def outcome_line(table: Table) -> str:
    if table.over:
        return f"{table.verdict}."
    turn = "" if table.next is None else f"; {table.setup.names[table.next]} is next"
    return f"The game is not over{turn}. If it ended now:"


def standing_line(table: Table, seat: int) -> str:
    gone = f" ({table.attendance(seat)})" if table.attendance(seat) else ""
    return f"  {ordinal(table.places[seat])}  {table.setup.names[seat]}: {table.totals[seat]}{gone}"
