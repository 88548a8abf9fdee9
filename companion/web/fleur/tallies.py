"""Bringing the tallies into line with the real table during play: one player's page, and catching up."""

from flask import Response, request, url_for

from companion.rules.fleur import counting
from companion.rules.fleur.final import CharacterBonus
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import HELPERS
from companion.rules.fleur.table import FleurTable
from companion.rules.moves import Move, as_one
from companion.rules.replay import Replay
from companion.web.fleur.forms import FleurTapForm, TalliesForm, read_figures
from companion.web.fleur.view import table_view
from companion.web.support.browser import browser_blueprint
from companion.web.support.forms import Choice, FormFields, InvalidForm, Number, Values, add_error
from companion.web.table.pages import find_game, game_page, table_url
from companion.web.table.recording import MoveSubmission

blueprint = browser_blueprint("tallies")

# A catch-up over more rounds than this would not fit in one batch.
_ROUNDS_AHEAD = 20
_NOBODY = -1


class PlayerForm(TalliesForm, FleurTapForm):
    """A recount, or a tap on − or +."""


class CatchUpForm(TalliesForm):
    @classmethod
    def fields_for(cls, table: FleurTable) -> FormFields:
        turns = {**dict(enumerate(table.setup.names)), _NOBODY: "Nobody: all Helpers are placed"}
        return super().fields_for(table) | {
            "round": Number("Round", table.round + _ROUNDS_AHEAD, 1),
            "turn": Choice("Whose turn", turns),
            "helpers": Choice("Helpers that they still hold", range(HELPERS, -1, -1)),
        }

    @classmethod
    def defaults(cls, game: Replay[FleurTable]) -> Values:
        turn = game.table.next
        return super().defaults(game) | {"round": game.table.round, "turn": _NOBODY if turn is None else turn}

    def refresh(self, seen: Replay[FleurTable], now: Replay[FleurTable]) -> None:
        """Keeps the round and turn if the Helpers were chosen, since those were counted at that moment."""
        moment = {name: self[name].data for name in ("round", "turn")} if self["helpers"].data else {}
        super().refresh(seen, now)
        for name, value in moment.items():
            self[name].data = value

    def entry(self, seen: Replay[FleurTable]) -> Move | None:
        table = seen.table
        round, turn, helpers = self["round"].data, self["turn"].data, self["helpers"].data
        if round is None:
            add_error(self["round"], "Enter the round that the table has reached.")
        elif round >= table.round and turn not in (None, _NOBODY) and not helpers:
            # The same player is next after any number of missed circuits, so this cannot be worked out.
            add_error(self["helpers"], "Count the Helpers of the player whose turn it is.")
        elif round == table.round and turn in table.order and not table.seats[turn].helpers:
            add_error(self["turn"], f"{table.setup.names[turn]} has no Helpers until the next round.")
        figures = read_figures(self, range(len(table.seats)), tracked(table.setup), away=table.away)
        if turn is None:
            # A table that tracks only Friendship is not asked, and needs no skips.
            turn, seating = table.next, table.seating
            for _ in range(round - table.round):
                turn = (seating := seating.next_round()).first
        try:
            turn = None if turn == _NOBODY else turn
            return as_one(counting.catch_up(table, figures, round, turn, helpers, table.known))
        except counting.AlreadyPlayed:
            field = self["round" if round < table.round else "turn"]
            add_error(field, "That point has already been recorded. To go back, use Undo or the log.")
            raise InvalidForm(self) from None


@blueprint.route("/games/<id>/catch-up", methods=["GET", "POST"])
def catch_up(id: str) -> Response:
    game = find_game(id, FleurTable)
    form = CatchUpForm.for_table(game.replay.table).for_request(game.replay)
    post = MoveSubmission(game, form)
    if request.method == "POST":
        with post:
            post.record(form.entry(post.game_as_seen()))
            return post.redirect(table_url(game))
    view = table_view(post.game.replay, game.row.created)
    return game_page("fleur/catch_up.html", post.game, post.notice, view=view, form=form)


@blueprint.route("/games/<id>/players/<int(max=99):seat>", methods=["GET", "POST"])
def player(id: str, seat: int) -> Response:
    """Shows one player's Friends and rolls, with − and + for each tally, and a recount."""
    game = find_game(id, FleurTable, seat)
    form = PlayerForm.for_table(game.replay.table).for_request(game.replay)
    post = MoveSubmission(game, form)
    if request.method == "POST":
        with post:
            seen = post.game_as_seen()
            if form.do.data:
                post.record(form.entry(seen))
                return post.redirect(url_for(".player", id=id, seat=seat))
            (figures,) = read_figures(form, [seat], tracked(game.replay.table.setup))
            post.record(counting.recount(seen.table, seat, figures, seen.table.known[seat]))
            return post.redirect(table_url(game))
    replay, table = post.game.replay, post.game.replay.table
    bonus = CharacterBonus(table.setup.players[seat].likes, table.seats[seat].tallies.matching)
    return game_page(
        "fleur/player.html",
        post.game,
        post.notice,
        view=table_view(replay, game.row.created),
        form=form.fresh(replay) if form.do.data else form,
        seat=seat,
        bonus=bonus if "matching" in table.known[seat] else None,
        rounds=[(round.number, round.players[seat]) for round in summaries(replay)],
    )
