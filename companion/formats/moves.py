"""Declare how a move is stored. Its JSON, its button and its correction form all come from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.formats.fields import Fields
from companion.formats.jsontext import Json
from companion.formats.limits import MAX_SMALL_NUMBER
from companion.rules.moves import EndRound, Finish, Move, PlayerMove
from companion.rules.table import Setup

M_co = TypeVar("M_co", bound=Move, covariant=True)


class Detail:
    """Reads and writes a move's fields other than its player. The base class has none."""

    fields: tuple[str, ...] = ()

    def read(self, fields: Fields, start: Setup) -> Mapping[str, object]:
        """Return the move's attributes, read from its stored fields."""
        return {}

    def write(self, attributes: Json) -> Json:
        return {name: attributes[name] for name in self.fields}


class OneOf(Detail):
    """A single field with a fixed set of values. `options` maps each value to its label in a form."""

    def __init__(self, field: str, label: str, options: Mapping[str, str]) -> None:
        self.field, self.fields, self.label, self.options = field, (field,), label, options

    def read(self, fields: Fields, start: Setup) -> Mapping[str, object]:
        return {self.field: fields[self.field].choice(self.options)}


class SmallNumber(OneOf):
    def __init__(self, field: str, label: str) -> None:
        super().__init__(field, label, {str(number): str(number) for number in range(MAX_SMALL_NUMBER + 1)})

    def read(self, fields: Fields, start: Setup) -> Mapping[str, object]:
        return {self.field: fields[self.field].number(0, MAX_SMALL_NUMBER)}


_NO_DETAIL = Detail()


@dataclass(frozen=True)
class MoveFormat(Generic[M_co]):
    # This is the stored `type`, so it must never change once released.
    name: str
    move: type[M_co]
    label: str
    detail: Detail = _NO_DETAIL

    @property
    def has_player(self) -> bool:
        return issubclass(self.move, PlayerMove)

    @property
    def fields(self) -> tuple[str, ...]:
        return ("player", *self.detail.fields) if self.has_player else self.detail.fields

    def read(self, fields: Fields, start: Setup, seats: int) -> M_co:
        player = {"player": fields["player"].seat(seats)} if self.has_player else {}
        return self.move(**player, **self.detail.read(fields, start))

    def write(self, move: Move) -> Json:
        player = {"player": move.player} if isinstance(move, PlayerMove) else {}
        return {"type": self.name, **player, **self.detail.write(vars(move))}


END_ROUND = MoveFormat("end-round", EndRound, "End of round")
FINISH = MoveFormat("finish", Finish, "End of game")
