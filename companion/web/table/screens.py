"""What each game gives to the pages that all games share. docs/architecture.md lists the templates that it needs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from flask import Blueprint, Flask, Response, abort, current_app

from companion.formats.jsontext import Json
from companion.play.game import Game
from companion.rules.log import Entry
from companion.rules.moves import Move
from companion.rules.replay import Replay, T
from companion.rules.table import Objection, Setup
from companion.settings import Settings
from companion.web.support.responses import TemplateName
from companion.web.table.correction_forms import Corrections
from companion.web.table.forms import TapForm
from companion.web.table.setup_forms import NamesForm
from companion.web.table.view import game_view


class OfflinePage(NamedTuple):
    """A page that works without the server. An installed app has a shortcut to it."""

    label: str
    endpoint: str
    render: Callable[[], str]


class Pad(ABC, Generic[T]):
    """Translates between a game's table and a sheet on the score pad."""

    @abstractmethod
    def scoring(self, setup: Setup) -> Json:
        """Returns the rulebook's data that the pad's scripts score with."""

    @abstractmethod
    def to_sheet(self, game: Game[T]) -> Json:
        """Returns the game so far as `entries` that the pad can replay, with anything else that it needs to know."""

    def sheet_setup(self, setup: Setup) -> Setup:
        """Returns the nearest set-up that the pad can keep."""
        return setup

    def known_setups(self, blank: Setup) -> Sequence[Setup]:
        """Returns a new game's set-up, and any others whose rulebooks a restored game is likely to have."""
        return [blank]

    def from_sheet(self, move: Move, table: T) -> Sequence[Entry]:
        """Returns what that table records for one of a sheet's moves."""
        return [move]


class Screens(ABC, Generic[T]):
    setup: type[Setup]
    # The game's own pages and template globals.
    blueprint: Blueprint
    # For links, where the title is too long.
    short_title: str
    # The name of its picture in lists of games.
    emblem: str
    # The modules that its tables load.
    scripts: Sequence[str] = ()
    offline_pages: Sequence[OfflinePage] = ()
    # Further pages for the static site, which a phone does not keep for offline use.
    published_pages: Sequence[OfflinePage] = ()
    # What each of `Table.results` is the score of, if not a whole game.
    result_unit = ""
    # The form that reads a tap on one of its buttons.
    tap_form: type[TapForm[T]] = TapForm
    corrections: Corrections = Corrections()
    # None for a game that cannot be kept on the score pad.
    pad: Pad[T] | None = None

    @property
    def name(self) -> str:
        return self.setup.game

    def template(self, name: str) -> TemplateName:
        """Lists the places of the game's template of that name. Jinja takes the first that exists."""
        return [f"{self.name}/shared/{name}.html", f"{self.name}/{name}.html"]

    @abstractmethod
    def blank_setup(self) -> Setup:
        """Returns a new game's set-up, before it has players."""

    @abstractmethod
    def setup_form(self, setup: Setup) -> type[NamesForm]:
        """Returns the form that fills in or corrects such a set-up."""

    @abstractmethod
    def table_page(self, game: Game[T]) -> Response:
        """Handles a request to the game's address: records any tap, or shows the screen that the game has reached."""

    def print_view(self, game: Game[T], alone: Sequence[int], full: bool) -> Json:
        """Returns the view for printing these rounds `alone`, or else the whole game. `full` adds all breakdowns."""
        return game_view(game.replay, game.row.created)

    def questions(self, before: Replay[T], after: Replay[T]) -> Iterable[Objection]:
        """Returns what any page asks before it records an entry that the rules allow."""
        return ()

    def round_complete(self, table: T) -> str:
        """Says why someone who joins or returns now probably means the next round. Empty if there is no such reason."""
        return ""

    def rematch_url(self, game: Game[T]) -> str | None:
        """Returns the address of a form to fill in before a rematch, if the game has one."""
        return None

    def warm_up(self, settings: Settings) -> None:
        """Does slow work once, before the server forks."""


def install(app: Flask, games: Sequence[Screens[Any]]) -> None:
    app.extensions["screens"] = app.jinja_env.globals["all_screens"] = {game.name: game for game in games}
    for game in games:
        app.register_blueprint(game.blueprint)


def all_screens() -> Mapping[str, Screens[Any]]:
    registered: Mapping[str, Screens[Any]] = current_app.extensions["screens"]
    return registered


def screens_named(name: str) -> Screens[Any]:
    return all_screens().get(name) or abort(404)


def screens_of(game: Replay[T]) -> Screens[T]:
    return all_screens()[game.start.game]
