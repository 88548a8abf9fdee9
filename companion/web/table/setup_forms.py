"""The set-up form, for a new game and for correcting one. Each game adds its own fields."""

from dataclasses import replace
from typing import Self, TypeVar

from companion.formats.jsontext import Json
from companion.formats.text import name_key
from companion.rules.replay import Replay
from companion.rules.table import Player, Setup, Table
from companion.web.support.forms import Choice, FormFields, Name, Values, refuse, stop_if_refused, with_fields
from companion.web.table.recording import MoveForm

S = TypeVar("S", bound=Setup)


class NamesForm(MoveForm[Table]):
    template = "table/names.html"
    seats: range

    @classmethod
    def for_seats(cls, count: int) -> type[Self]:
        return with_fields(cls, {**cls.fields_for(range(count)), "seats": range(count)})

    @classmethod
    def fields_for(cls, seats: range) -> FormFields:
        return {f"name_{seat}": Name(f"Player {seat + 1}") for seat in seats}

    @classmethod
    def values(cls, setup: Setup) -> Values:
        return {f"name_{seat}": name for seat, name in enumerate(setup.names)}

    @classmethod
    def offered(cls, game: Replay[Table]) -> Values:
        return cls.values(game.table.setup)

    def name(self, seat: int) -> Name:
        field = self[f"name_{seat}"]
        assert isinstance(field, Name)
        return field

    def taken_seats(self, fewest: int) -> list[int]:
        """The seats that have a name. Too few, or two alike, are marked on the form."""
        seen: set[str] = set()
        taken = [seat for seat in self.seats if self.name(seat).value or self.name(seat).errors]
        for field in map(self.name, taken):
            if name_key(field.value) in seen:
                refuse(field, f"Two players are called {field.value}. Add an initial to tell them apart.")
            seen.add(name_key(field.value))
        if len(taken) < fewest:
            empty = next(seat for seat in self.seats if seat not in taken)
            refuse(self.name(empty), f"Enter a name: this game needs at least {fewest} players.")
        return taken

    def player(self, seat: int, before: Player) -> Player:
        return replace(before, name=self.name(seat).value)

    def choices(self, taken: list[int]) -> Json:
        """The set-up's other attributes that the form asks for."""
        return {}

    def setup(self, before: S) -> S:
        """`before` gives what the form does not ask for. If it has players, all of them must stay."""
        taken = self.taken_seats(len(before.players) or before.seats[0])
        players = tuple(self.player(seat, before.players[seat] if before.players else Player("")) for seat in taken)
        choices = self.choices(taken)
        stop_if_refused(self)
        return replace(before, players=players, **choices)


class SetupForm(NamesForm):
    """Also asks who starts."""

    # A game's own fields, each named for the attribute of the set-up that it gives.
    own: tuple[str, ...] = ()

    @classmethod
    def fields_for(cls, seats: range) -> FormFields:
        return super().fields_for(seats) | {"first": Choice("Who starts", seats, default=0)}

    @classmethod
    def values(cls, setup: Setup) -> Values:
        return super().values(setup) | {name: getattr(setup, name) for name in ("first", *cls.own)}

    def choices(self, taken: list[int]) -> Json:
        first = self["first"]
        if first.data in taken:
            return {"first": taken.index(first.data), **{name: self[name].data for name in self.own}}
        if taken:
            refuse(first, "The player marked to start has no name.")
        return {}
