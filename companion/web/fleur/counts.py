"""The pages of tallies: one player's recount, catching up, and the final count."""

from typing import Self

from flask import Response, request, url_for

from companion.formats.limits import Refusal
from companion.rules.fleur import counting
from companion.rules.fleur.moves import Adjust
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import HELPERS, TALLIES
from companion.rules.fleur.table import FleurTable
from companion.rules.moves import Move, as_one
from companion.rules.replay import Replay
from companion.web.fleur.forms import read_figures, tally_fields
from companion.web.support.browser import personal
from companion.web.support.forms import Choice, FormFields, Incomplete, Number, Values, refuse, with_fields
from companion.web.support.responses import see_other
from companion.web.table.pages import find_game, game_page, table_url
from companion.web.table.recording import MoveForm, as_seen, refused, send
from companion.web.table.taps import TapForm

blueprint = personal("counts")

# More would not fit one batch.
_ROUNDS_AHEAD = 20
_NOBODY = -1


class TalliesForm(MoveForm[FleurTable]):
    """Offers what is known of everyone's tallies."""

    @classmethod
    def at(cls, table: FleurTable) -> type[Self]:
        return with_fields(cls, cls.fields_for(table))

    @classmethod
    def fields_for(cls, table: FleurTable) -> FormFields:
        return tally_fields(range(len(table.seats)))

    @classmethod
    def offered(cls, game: Replay[FleurTable]) -> Values:
        known = enumerate(counting.known_figures(game))
        return {f"{tally}_{seat}": own.get(tally) for seat, own in known for tally in TALLIES}

    def advice(self, seen: Replay[FleurTable], now: Replay[FleurTable]) -> str:
        newer = (step.move for step in now.steps if step.number > seen.version)
        counts = [move.told(now.table.setup.names) for move in newer if isinstance(move, Adjust) and not move.add]
        return " ".join([*counts[-len(now.table.seats) :], super().advice(seen, now)])


class PlayerForm(TalliesForm, TapForm[FleurTable]):
    """A recount, or a tap on − or +."""


class CatchUpForm(TalliesForm):
    @classmethod
    def fields_for(cls, table: FleurTable) -> FormFields:
        turns = {**dict(enumerate(table.setup.names)), _NOBODY: "Nobody: all Helpers are placed"}
        helpers = {0: "Whatever comes next", **{n: f"{n} left" for n in range(HELPERS, 0, -1)}}
        return super().fields_for(table) | {
            "round": Number("Round", table.round + _ROUNDS_AHEAD, 1),
            "turn": Choice("Whose turn", turns),
            "helpers": Choice("Their Helpers", helpers, default=0),
        }

    @classmethod
    def offered(cls, game: Replay[FleurTable]) -> Values:
        turn = game.table.next
        return super().offered(game) | {"round": game.table.round, "turn": _NOBODY if turn is None else turn}

    def entry(self, table: FleurTable) -> Move | None:
        round, turn = self["round"].data, self["turn"].data
        if round is None:
            refuse(self["round"], "Enter the round that the table has reached.")
        figures = read_figures(self, range(len(table.seats)), tracked(table.setup))
        if turn is None:
            # A table that tracks only Friendship is not asked, and needs no skips.
            ahead = round - table.round
            turn = table.setup.clockwise(table.first + ahead)[0] if ahead else table.next
        helpers = self["helpers"].data or None
        try:
            return as_one(counting.catch_up(table, figures, round, None if turn == _NOBODY else turn, helpers))
        except counting.AlreadyPlayed:
            field = self["round" if round < table.round else "turn"]
            refuse(field, "That point has already been recorded. To go back, use Undo or the log.")
            raise Incomplete from None


@blueprint.route("/games/<id>/count", methods=["GET", "POST"])
def count(id: str) -> Response:
    game = find_game(id, FleurTable)
    form = TalliesForm.at(game.replay.table).opened(game.replay)
    if request.method == "POST":
        try:
            seen = as_seen(game, form)
            scored_only = seen.table.setup.mode == "score"
            figures = read_figures(form, range(len(seen.table.seats)), friends_on_ties=scored_only)
            send(game, form, counting.final_count(seen, figures))
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    return game_page("fleur/count.html", game, form=form, asked_for=True)


@blueprint.route("/games/<id>/catch-up", methods=["GET", "POST"])
def catch_up(id: str) -> Response:
    game = find_game(id, FleurTable)
    form = CatchUpForm.at(game.replay.table).opened(game.replay)
    if request.method == "POST":
        try:
            send(game, form, form.entry(as_seen(game, form).table))
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    return game_page("fleur/catch_up.html", game, form=form, shown=tracked(game.replay.table.setup))


@blueprint.route("/games/<id>/players/<int(max=9):seat>", methods=["GET", "POST"])
def player(id: str, seat: int) -> Response:
    """One player's Friends and rolls, with − and + for each tally, and a recount."""
    game = find_game(id, FleurTable, seat)
    form = PlayerForm.at(game.replay.table).opened(game.replay)
    shown = tracked(game.replay.table.setup)
    if request.method == "POST":
        try:
            seen = as_seen(game, form)
            if form.do.data:
                send(game, form, form.entry(seen))
                return see_other(url_for(".player", id=id, seat=seat))
            send(game, form, counting.recount(seen.table, seat, read_figures(form, [seat], shown)[0]))
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    rounds = [(round.number, round.players[seat]) for round in summaries(game.replay)]
    recount = form.fresh(game.replay) if form.do.data else form
    return game_page("fleur/player.html", game, form=recount, seat=seat, rounds=rounds, shown=shown)
