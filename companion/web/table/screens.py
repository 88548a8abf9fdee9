"""What a game tells the shared pages about itself. The templates that it must have are in docs/architecture.md."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple

from flask import Blueprint, Flask, Response, abort, current_app, render_template
from markupsafe import Markup

from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.formats.moves import MoveFormat
from companion.play.game import Game
from companion.rules.log import Entry
from companion.rules.moves import EndRound, Finish, Move
from companion.rules.replay import Replay, T
from companion.rules.table import Objection, Setup
from companion.settings import Settings
from companion.web.table.move_forms import Editor
from companion.web.table.setup_forms import NamesForm


class Clash(NamedTuple):
    """Why a correction may not be what is meant, and perhaps a button's words and the entry that would be."""

    question: Objection
    instead: str = ""
    entry: Entry | None = None


class Screens(ABC, Generic[T]):
    setup: type[Setup]
    # Its own pages and template globals.
    blueprint: Blueprint
    # For links, where the title is too long.
    short_title: str
    # The modules that its tables load.
    scripts: tuple[str, ...] = ()
    # Whether it can be kept on the score pad.
    has_pad = False
    # The endpoints of its pages that work offline, by label.
    shortcuts: ClassVar[Mapping[str, str]] = {}
    # By kind of move, for those whose detail is more than one choice.
    editors: ClassVar[Mapping[str, Editor]] = {}
    # What each of `Table.results` is the score of, if not a whole game.
    result_unit = ""

    @property
    def name(self) -> str:
        return self.setup.game

    def template(self, name: str) -> str:
        return f"{self.name}/{name}.html"

    @abstractmethod
    def emblem(self) -> Markup:
        """Its picture in lists of games."""

    @abstractmethod
    def blank_setup(self) -> Setup:
        """A new game's set-up, before it has players."""

    @abstractmethod
    def setup_form(self, setup: Setup) -> type[NamesForm]: ...

    @abstractmethod
    def table_page(self, game: Game[T], chosen: int | None) -> Response:
        """The screen at the game's address. `chosen` is a seat that the player asked to move for."""

    def own_tap(self, words: Sequence[str], seen: Replay[T]) -> Json | None:
        """The stored form of a button whose value is not just a move's name and detail."""
        return None

    def move_kinds(self) -> Mapping[str, MoveFormat[Move]]:
        """What a correction can make of a move. Players may see several kinds in one that is stored."""
        return FORMATS[self.name].by_name

    def kind_of(self, move: Move) -> str:
        return FORMATS[self.name].kind_of(move).name

    def offers(self, kind: str, table: T) -> bool:
        """Whether a correction at this table lists that kind of move."""
        return True

    def before_tap(self, seen: Replay[T]) -> Entry | None:
        """An entry to record ahead of this request's tap, where the players' answer to a question calls for one."""
        return None

    def in_context(self, entry: Entry, seen: Replay[T]) -> Entry | None:
        """What to record for a tap, where the screen that it was made on implies more than the button says."""
        return entry

    def questions(self, before: Replay[T], after: Replay[T]) -> Iterable[Objection]:
        """What any page asks before it records an entry that the rules allow."""
        return ()

    def clash(self, seen: Replay[T], round: int, old: Move | None, new: Move) -> Clash | None:
        """Asked before a correction puts `new` into that round, in the place of `old` or beside it."""
        return None

    def closed_to_newcomers(self, table: T) -> str:
        """Why whoever joins or returns now probably means the next round, if so."""
        return ""

    def after_tap(self, entry: Entry | None, table: T) -> Mapping[str, object]:
        """The query of the address that a recorded tap leads to."""
        return {}

    def race_advice(self, seen: Replay[T], now: Replay[T]) -> str:
        """What to tell a tap that lost a race, if sending it again would not do what was meant."""
        return ""

    def printout(self, game: Game[T]) -> Mapping[str, object]:
        """What its print template needs beyond the shared context."""
        return {}

    def scoring(self, setup: Setup) -> Json:
        """All that the score pad's scripts know of the rulebook."""
        return {}

    def pad_setup(self, setup: Setup) -> Setup:
        """The nearest set-up that the score pad can keep."""
        return setup

    def on_sheet(self, game: Game[T]) -> Json:
        """The game's moves so far as `entries` that the score pad can replay, and anything else that it should know."""
        raise NotImplementedError

    def from_sheet(self, move: Move, table: T) -> Sequence[Entry]:
        """What that table records for one of a score sheet's moves."""
        return [move]

    def rematch_form(self, game: Game[T]) -> str | None:
        """The address of a form to fill in, where a rematch is not simply a new table."""
        return None

    def rules_context(self) -> Mapping[str, object]:
        return {}

    def rules_page(self) -> str:
        return render_template(self.template("rules"), **self.rules_context())

    def blank_sheet(self) -> str | None:
        """A page to print and score on by pencil."""
        return None

    def offline_pages(self) -> Mapping[str, Callable[[], str]]:
        """How to draw its pages, besides the rules, that work without the server, by address."""
        return {}

    def warm_up(self, settings: Settings) -> None:
        """Slow work that is done once, before the server forks."""


def install(app: Flask, games: Sequence[Screens[Any]]) -> None:
    app.extensions["screens"] = app.jinja_env.globals["all_screens"] = {game.name: game for game in games}
    app.jinja_env.globals["closing_words"] = {"end-round": EndRound().told(()), "finish": Finish().told(())}
    for game in games:
        app.register_blueprint(game.blueprint)


def all_screens() -> Mapping[str, Screens[Any]]:
    registered: Mapping[str, Screens[Any]] = current_app.extensions["screens"]
    return registered


def screens_named(name: str) -> Screens[Any]:
    return all_screens().get(name) or abort(404)


def screens_of(game: Replay[T]) -> Screens[T]:
    return all_screens()[game.start.game]
