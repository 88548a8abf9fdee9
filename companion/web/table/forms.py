"""The form behind anything that records an entry."""

from typing import Generic, Self

from flask import request
from wtforms import HiddenField, IntegerField

from companion.rules.replay import Replay, T
from companion.web.support.forms import PageForm, Values


class MoveForm(PageForm, Generic[T]):
    version = IntegerField()
    etag = HiddenField()
    # Whether it has fields for every seat, and so cannot be read once their number has changed.
    by_seat = False

    @classmethod
    def offered(cls, game: Replay[T]) -> Values:
        """What the form holds before anyone types."""
        return {}

    @classmethod
    def fresh(cls, game: Replay[T], values: Values | None = None) -> Self:
        return cls({"version": game.version, **cls.offered(game), **(values or {})})

    @classmethod
    def opened(cls, game: Replay[T], values: Values | None = None) -> Self:
        return cls() if request.method == "POST" else cls.fresh(game, values)

    def advice(self, seen: Replay[T], now: Replay[T]) -> str:
        """What to tell the loser of a race, who last saw `seen`."""
        return "Send it again if it is still needed."

    def refresh(self, seen: Replay[T], now: Replay[T]) -> None:
        """Keeps what was typed, but refreshes untouched fields, or sending again would undo the other phone."""
        before = self.offered(seen)
        offered = ((name, value) for name, value in self.offered(now).items() if name in self)
        fresh = {name: value for name, value in offered if name not in before or self[name].data == before[name]}
        for name, value in (fresh | {"version": now.version}).items():
            self[name].data, self[name].raw_data = value, None
