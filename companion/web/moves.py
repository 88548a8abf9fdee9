"""The life of a page that records a move: show, check, record, and explain any refusal."""

from abc import ABC, abstractmethod
from typing import Any, NamedTuple

from flask import abort, g, redirect, render_template, request
from flask.typing import ResponseReturnValue

from companion.formats.entries import write_entry
from companion.formats.fields import Value
from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.play.library import NotFound
from companion.play.record import KeyReused, Objected, Stale, Tap, record
from companion.rules import story
from companion.rules.log import Entry
from companion.rules.replay import Replay
from companion.web.errors import status_of
from companion.web.forms import MoveForm
from companion.web.services import services


class Notice(NamedTuple):
    text: str
    # Whether to offer "Record anyway".
    objection: bool = False


class Incomplete(Exception):
    """The form's fields now carry the reasons."""


def find_game(id: str, only: str | None = None, seat: int = 0) -> Game:
    game = services().library.find(id)
    if only not in (None, game.replay.start.game) or seat >= len(game.replay.start.players):
        abort(404)
    return game


def render_table(template: str, game: Game, **context: Any) -> str:
    """A page about one game. A watcher's page is given no way to the playing link."""
    watching = request.path.startswith("/watch/")
    return render_template(
        template,
        base=f"/watch/{game.row.watch}" if watching else f"/games/{game.id}",
        watching=watching,
        version=game.version,
        log=game.replay.log,
        flags=game.replay.flags,
        latest=story.latest(game.replay),
        table=game.replay.table,
        setup=game.replay.table.setup,
        **context,
    )


class MovePage(ABC):
    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def base(self) -> str:
        return f"/games/{self.game.id}"

    def form_class(self) -> Any:
        return MoveForm

    def defaults(self, replay: Replay[Any]) -> dict[str, Any]:
        """What the form holds before anyone types."""
        return {}

    @abstractmethod
    def entry(self, seen: Replay[Any], form: Any) -> Entry | None:
        """Built from the game as the sender saw it, so that sending a tap again gives the same entry."""

    @abstractmethod
    def render(self, form: Any) -> str: ...

    def recorded(self, entry: Entry) -> str:
        """Where to go next."""
        return self.base

    def advice(self, seen: Replay[Any], form: Any) -> str:
        """What to tell the loser of a race, who last saw `seen`."""
        return "Send it again if it is still needed."

    def blank_form(self) -> Any:
        return self.form_class()(formdata=None, data={"version": self.game.version, **self.defaults(self.game.replay)})

    def respond(self) -> ResponseReturnValue:
        if request.method != "POST":
            return self.render(self.blank_form())
        form = self.form_class()()
        try:
            return redirect(self._record(form), 303)
        except Incomplete:
            g.notice = Notice("Nothing was recorded yet: see the marked fields.")
            return self.render(form), 400
        except (Stale, KeyReused) as error:
            self.game = find_game(self.game.id)
            seen = self.game.replay.at(form.version.data or 0)
            self._refresh(form, seen)
            cause = error if isinstance(error, Stale) else "This page had already been used for a move."
            g.notice = Notice(f"{cause} Yours was not recorded. {self.advice(seen, form)}")
            return self.render(form), status_of(error)
        except NotFound:
            raise
        except Refusal as error:
            g.notice = Notice(str(error), isinstance(error, Objected))
            return self.render(form), status_of(error)

    def _record(self, form: Any) -> str:
        valid = form.validate()
        if form.version.errors:
            raise Stale("This page is out of step with the game.")
        if not valid:
            raise Incomplete
        entry = self.entry(self.game.replay.at(form.version.data), form)
        if entry is None:
            return self.base
        written = Value(write_entry(entry, self.game.replay.start.game), "This move")
        tap = Tap(written, form.version.data, form.key.data or "", form.force.data)
        self.game = record(services().library, self.game, tap)
        return self.recorded(entry)

    def _refresh(self, form: Any, seen: Replay[Any]) -> None:
        """Keeps what was typed, but refreshes untouched fields, or sending again would undo the other phone."""
        before, now = self.defaults(seen), self.defaults(self.game.replay)
        fresh = {name: value for name, value in now.items() if form[name].data == before.get(name)}
        for name, value in (fresh | {"version": self.game.version}).items():
            form[name].data, form[name].raw_data = value, None
