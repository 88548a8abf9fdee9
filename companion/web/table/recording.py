"""The steps of a view that records a move: check the form, send its entry, and explain any refusal."""

from typing import Generic, Self

from flask import request
from wtforms import IntegerField

from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.play.library import NotFound
from companion.play.record import KeyReused, Stale, Tap, record
from companion.rules.log import Entry
from companion.rules.replay import Replay, T
from companion.web.support.forms import Incomplete, PageForm, Values
from companion.web.support.responses import explain
from companion.web.support.services import services


class MoveForm(PageForm, Generic[T]):
    version = IntegerField()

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
        fresh = {name: value for name, value in self.offered(now).items() if self[name].data == before.get(name)}
        for name, value in (fresh | {"version": now.version}).items():
            self[name].data, self[name].raw_data = value, None


def as_seen(game: Game[T], form: MoveForm[T]) -> Replay[T]:
    """An entry is built from the game as its sender saw it, so that sending a tap again gives the same entry."""
    valid = form.validate()
    if form.version.data is None:
        raise Stale("This page is out of step with the game.")
    if not valid:
        raise Incomplete
    return game.replay.at(form.version.data)


def send(game: Game[T], form: MoveForm[T], entry: Entry | None) -> Game[T]:
    """A form that changes nothing has no entry."""
    if entry is None:
        return game
    tap = Tap(entry, form.version.data or 0, form.key.data or "", form.force.data)
    return record(services().library, game, tap)


def refused(game: Game[T], form: MoveForm[T], error: Refusal) -> Game[T]:
    """Puts the reason on the page, and gives the game to show with it."""
    if isinstance(error, NotFound):
        raise error
    if not isinstance(error, Stale | KeyReused):
        explain(error)
        return game
    game = services().library.again(game)
    seen = game.replay.at(form.version.data or 0)
    form.refresh(seen, game.replay)
    cause = error if isinstance(error, Stale) else "This page had already been used for a move."
    explain(error, f"{cause} Yours was not recorded. {form.advice(seen, game.replay)}")
    return game
