"""The table: the address that a game is played or watched at."""

from functools import lru_cache
from typing import Any

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from companion.play.game import Game
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Entry
from companion.rules.moves import EndRound
from companion.rules.replay import Replay
from companion.rules.sheaf.table import SheafTable
from companion.store.browsers import add_to_list
from companion.store.games import Head
from companion.web.fleur_table import fleur_screen
from companion.web.markup import resealed
from companion.web.moves import MovePage, find_game
from companion.web.services import services
from companion.web.sheaf_table import sheaf_screen
from companion.web.taps import TapForm, read_tap

blueprint = Blueprint("tables", __name__)


class TablePage(MovePage):
    def form_class(self) -> Any:
        return TapForm

    def entry(self, seen: Replay[Any], form: Any) -> Entry:
        return read_tap(seen, form)

    def recorded(self, entry: Entry) -> str:
        table = self.game.replay.table
        if entry == EndRound() and isinstance(table, FleurTable) and not table.over:
            return f"{self.base}?ended={table.rounds_closed}"
        return self.base

    def advice(self, seen: Replay[Any], form: Any) -> str:
        table, seat = self.game.replay.table, request.form.get("player", type=int)
        if form.do.data == "hand" and isinstance(table, SheafTable) and seat in range(len(table.deal.hands)):
            if table.round != seen.table.round:
                return (
                    f"Saving now would enter these cards for round {table.round}. "
                    f"To correct round {seen.table.round}, open Log and corrections in the menu."
                )
            if seat is not None and table.deal.hands[seat] != seen.table.deal.hands[seat]:
                return "Saving now would replace it. If these cards are someone else's, tap their name."
        return super().advice(seen, form)

    def render(self, form: Any) -> str:
        return _screen(self.game)


@blueprint.route("/games/<id>", methods=["GET", "POST"])
def play(id: str) -> ResponseReturnValue:
    game = find_game(id)
    if request.method == "POST":
        return TablePage(game).respond()
    add_to_list(services().database, g.browser, id)
    return _screen(game) if request.query_string else resealed(_drawn_once(game.head))


@blueprint.get("/watch/<token>")
def watch(token: str) -> str:
    return _screen(services().library.find(token, watching=True), watching=True)


@lru_cache(maxsize=64)
def _drawn_once(head: Head) -> str:
    """Every phone at a table asks for the same page after a move."""
    return _screen(services().library.load(head))


def _screen(game: Game, watching: bool = False) -> str:
    chosen = request.args.get("player", type=int)
    seat = chosen if not watching and chosen in range(len(game.replay.start.players)) else None
    screen = fleur_screen if isinstance(game.replay.table, FleurTable) else sheaf_screen
    return screen(game, seat, watching)
