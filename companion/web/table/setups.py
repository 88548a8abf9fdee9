"""Starting a game: a new one, or a rematch for those who are at the table."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from flask import Response, g, request, url_for

from companion.formats.dates import zone_of
from companion.formats.gamefile import GameFile, game_text
from companion.play.game import Game
from companion.play.overview import known_names
from companion.rules.replay import Replay, replay
from companion.rules.table import COLOURS, Objection, Setup, Table
from companion.store.browsers import pass_on_creators
from companion.store.database import now
from companion.store.games import newest
from companion.store.tokens import new_token
from companion.web.support.browser import browser_blueprint
from companion.web.support.clock import table_time
from companion.web.support.responses import Submission, page, see_other
from companion.web.support.services import derived_id, services, start_game
from companion.web.table.pages import table_url
from companion.web.table.rematches import rematch_in_play, rematch_origin, rematches
from companion.web.table.screens import screens_named, screens_of
from companion.web.table.setup_forms import NamesForm, shared_pawns

blueprint = browser_blueprint("setups")

N = TypeVar("N", bound=NamesForm)
_REMEMBERED_GAMES = 30


@blueprint.route("/new/<kind>", methods=["GET", "POST"])
def new(kind: str) -> Response:
    screens, last = screens_named(kind), last_game()
    blank = screens.blank_setup()
    form = new_form(screens.setup_form(blank).for_seats(blank.seats[-1]), last)
    post = Submission()
    if request.method == "POST":
        with post:
            form.validate()
            setup = form.setup(blank)
            return create_game(replay(setup), form, shared_pawns(setup.players))
    links = {"home": url_for("home.page")}
    screen = form.screen() | {"known_names": suggested_names()}
    return page("table/new.html", post.notice, screen=screen, links=links, screens=screens, last=last)


def suggested_names() -> list[str]:
    return known_names(services().library, g.browser)


def last_game() -> Game[Table] | None:
    return next(_recent_games(1), None)


def _recent_games(most: int) -> Iterator[Game[Table]]:
    """Yields this browser's games, the latest first. Each is replayed only when it is reached."""
    library = services().library
    yield from library.each(newest(library.database, g.browser, most))


def new_form(form_class: type[N], like: Game[Table] | None) -> N:
    """Builds the form as it was posted or, for a GET, with the names and pawns of the game that it is `like`."""
    if request.method == "POST":
        return form_class()
    offered = form_class.remembered(game.replay.table.setup for game in _recent_games(_REMEMBERED_GAMES))
    if like:
        setup = like.replay.table.next_game
        values = screens_of(like.replay).setup_form(setup).values(setup)
        offered |= {name: value for name, value in values.items() if name.startswith(("name_", "colour_"))}
    spare = (colour for colour in COLOURS if colour not in offered.values())
    return form_class(
        {f"colour_{seat}": next(spare) for seat in form_class.seats if f"colour_{seat}" not in offered} | offered
    )


def create_game(
    game: Replay[Table], form: NamesForm, questions: Iterable[Objection], day: str | None = None
) -> Response:
    """Stores the game and redirects to it. A form sent twice makes one game. `day` dates one played earlier."""
    form.ask([*(flag.objection for flag in game.breaches), *questions])
    untimed = game_text(GameFile(game, day, [None] * game.version))
    origin = derived_id(g.browser, form.key.data or new_token(), untimed)
    file = GameFile(game, day or table_time(), [now()] * game.version)
    return see_other(table_url(start_game(file, origin)))


@blueprint.post("/games/<id>/rematch")
def again(id: str) -> Response:
    old = services().library.find(id)
    if url := screens_of(old.replay).rematch_url(old):
        return see_other(url)
    return see_other(table_url(rematch(old, old.replay.table.next_game)))


def rematch(old: Game[Table], setup: Setup) -> Game[Table]:
    """Returns the rematch that is in play, or else starts one with this set-up."""
    following = rematches(old.id)
    if not (game := rematch_in_play(following)):
        # A phone that came straight to the table, by its QR code, has not reported its zone.
        file = GameFile(replay(setup), table_time(zone_of(old.row.created)))
        game = start_game(file, rematch_origin(following[-1].id if following else old.id))
        # The table goes on being offered what its creator remembers, whichever phone tapped first.
        pass_on_creators(services().database, old.id, game.id)
    return game
