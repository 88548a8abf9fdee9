"""The set-up form, for a new game and for correcting one. Each game adds its own fields."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import combinations
from typing import Self, TypeVar

from wtforms import Form

from companion.formats.jsontext import Json
from companion.formats.text import name_key, person_key
from companion.rules.replay import Replay
from companion.rules.table import Objection, Player, Setup, Table
from companion.rules.words import listed
from companion.web.support.forms import (
    Choice,
    FormFields,
    Name,
    Values,
    add_error,
    form_view,
    raise_if_invalid,
    with_fields,
)
from companion.web.table.forms import MoveForm

S = TypeVar("S", bound=Setup)


def name_field(form: Form, seat: int) -> Name:
    field = form[f"name_{seat}"]
    assert isinstance(field, Name)
    return field


def shared_pawns(players: Iterable[Player]) -> list[Objection]:
    """Asks about each colour that two players have. It is no error, since a table may really have two such pawns."""
    by_colour = defaultdict(list)
    for player in players:
        by_colour[player.colour].append(player.name)
    return [
        Objection(f"same-pawn-{colour}", f"{listed(names)} have pawns of the same colour, {colour}. Is that right?")
        for colour, names in by_colour.items()
        if colour and len(names) > 1
    ]


class NamesForm(MoveForm[Table]):
    template = "table/shared/names.html"
    has_seat_fields = True
    seats: range
    # The number of seats that were there from the start.
    starters: int

    @classmethod
    def for_seats(cls, count: int, late: int = 0) -> type[Self]:
        """Makes the form's class for that many seats, of which the last `late` joined during the game."""
        fields = {name: field for seat in range(count) for name, field in cls.seat_fields(seat).items()}
        attributes = {"seats": range(count), "starters": count - late}
        return with_fields(cls, {**fields, **cls.table_fields(range(count - late)), **attributes})

    @classmethod
    def seat_fields(cls, seat: int) -> FormFields:
        return {f"name_{seat}": Name(f"Player {seat + 1}")}

    @classmethod
    def table_fields(cls, original_seats: range) -> FormFields:
        return {}

    @classmethod
    def player(cls, form: Form, seat: int, before: Player) -> Player:
        """Reads a player from one seat's fields, on this form or another."""
        return replace(before, name=name_field(form, seat).value)

    @classmethod
    def values(cls, setup: Setup) -> Values:
        return {f"name_{seat}": name for seat, name in enumerate(setup.names)}

    @classmethod
    def remembered(cls, recent: Iterable[Setup]) -> Values:
        """Returns the choices that a new game takes over from this browser's earlier ones, which come newest first."""
        return {}

    @classmethod
    def defaults(cls, game: Replay[Table]) -> Values:
        return cls.values(game.table.setup)

    def name(self, seat: int) -> Name:
        return name_field(self, seat)

    def screen(self, left_out: Collection[int] = ()) -> Json:
        """Describes the form for its template. The `left_out` seats' fields are sent without being shown."""
        first = self["first"].data if "first" in self else 0
        used = [seat for seat in self.seats if seat in (0, 1, first) or self.name(seat).data or self.name(seat).errors]
        return {
            "template": self.template,
            "fields": form_view(self),
            "seats": len(self.seats),
            "starters": self.starters,
            "used": used,
            "left_out": sorted(left_out),
        }

    def taken_seats(self, fewest: int, stored: Collection[str] = ()) -> list[int]:
        """Returns the seats that have a name. It adds an error if there are too few, or two alike.

        A game from a file may already seat both D'Arcy and D’Arcy, so two of its `stored` names may stay alike.
        """
        taken = [seat for seat in self.seats if self.name(seat).value or self.name(seat).errors]
        stored_keys = set(map(name_key, stored))
        for earlier, field in combinations(map(self.name, taken), 2):
            key = name_key if {name_key(earlier.value), name_key(field.value)} <= stored_keys else person_key
            if key(earlier.value) == key(field.value):
                add_error(field, f"Two players are called {field.value}. Add an initial to tell them apart.")
        if len(taken) < fewest:
            empty = next(seat for seat in self.seats if seat not in taken)
            add_error(self.name(empty), f"Enter a name: this game needs at least {fewest} players.")
        return taken

    def choices(self, taken: list[int]) -> Json:
        """Reads the set-up's attributes other than its players."""
        return {}

    def setup(self, before: S) -> S:
        """Reads the set-up, or raises `InvalidForm`. `before` gives the rest, and any players in it must stay."""
        taken = self.taken_seats(len(before.players) or before.seats[0], before.names)
        players = tuple(
            self.player(self, seat, before.players[seat] if before.players else Player("")) for seat in taken
        )
        choices = self.choices(taken)
        raise_if_invalid(self)
        return replace(before, players=players, **choices)


class SetupForm(NamesForm):
    """A set-up form that also asks who starts."""

    # These are a game's own fields, each named for the attribute of the set-up that it gives.
    own: tuple[str, ...] = ()

    @classmethod
    def table_fields(cls, original_seats: range) -> FormFields:
        return {"first": Choice("Who starts", original_seats, default=0)}

    @classmethod
    def values(cls, setup: Setup) -> Values:
        return super().values(setup) | {name: getattr(setup, name) for name in ("first", *cls.own)}

    def choices(self, taken: list[int]) -> Json:
        first = self["first"]
        if first.data in taken:
            return {"first": taken.index(first.data), **{name: self[name].data for name in self.own}}
        if taken:
            add_error(first, "The player marked to start has no name.")
        return {}
