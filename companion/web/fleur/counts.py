"""The pages of tallies: one player's recount, catching up, and the final count."""

from collections.abc import Iterable
from typing import Self

from flask import Response, request, url_for

from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.play.outcome import settled
from companion.rules.fleur import counting
from companion.rules.fleur.moves import Adjust
from companion.rules.fleur.questions import about_corrected_count
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import HELPERS, TALLIES
from companion.rules.fleur.table import FleurTable
from companion.rules.moves import Move, as_one
from companion.rules.replay import Replay
from companion.rules.table import Objection
from companion.web.fleur.forms import read_figures, tally_fields
from companion.web.fleur.questions import Count
from companion.web.support.browser import personal
from companion.web.support.forms import Choice, FormFields, Incomplete, Number, Values, refuse, with_fields
from companion.web.support.responses import see_other
from companion.web.table.forms import MoveForm
from companion.web.table.pages import find_game, game_page, table_url
from companion.web.table.recording import as_seen, refused, send
from companion.web.table.taps import TapForm

blueprint = personal("counts")

# More would not fit one batch.
_ROUNDS_AHEAD = 20
_NOBODY = -1


class TalliesForm(MoveForm[FleurTable]):
    """Offers what is known of everyone's tallies."""

    by_seat = True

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
        return super().fields_for(table) | {
            "round": Number("Round", table.round + _ROUNDS_AHEAD, 1),
            "turn": Choice("Whose turn", turns),
            "helpers": Choice("Helpers that they still hold", range(HELPERS, -1, -1)),
        }

    @classmethod
    def offered(cls, game: Replay[FleurTable]) -> Values:
        turn = game.table.next
        return super().offered(game) | {"round": game.table.round, "turn": _NOBODY if turn is None else turn}

    def refresh(self, seen: Replay[FleurTable], now: Replay[FleurTable]) -> None:
        """The Helpers that were chosen belong to the round and turn that they were chosen for."""
        moment = {name: self[name].data for name in ("round", "turn")} if self["helpers"].data else {}
        super().refresh(seen, now)
        for name, value in moment.items():
            self[name].data = value

    def entry(self, seen: Replay[FleurTable]) -> Move | None:
        table = seen.table
        round, turn, helpers = self["round"].data, self["turn"].data, self["helpers"].data
        if round is None:
            refuse(self["round"], "Enter the round that the table has reached.")
        elif round >= table.round and turn not in (None, _NOBODY) and not helpers:
            # The same player is next after any number of missed circuits, so this cannot be worked out.
            refuse(self["helpers"], "Count the Helpers of the player whose turn it is.")
        elif round == table.round and turn in table.order and not table.seats[turn].helpers:
            refuse(self["turn"], f"{table.setup.names[turn]} has no Helpers until the next round.")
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
            refuse(field, "That point has already been recorded. To go back, use Undo or the log.")
            raise Incomplete(self) from None


@blueprint.route("/games/<id>/count", methods=["GET", "POST"])
def count(id: str) -> Response:
    game = find_game(id, FleurTable)
    form = TalliesForm.at(game.replay.table).opened(game.replay)
    if request.method == "POST":
        try:
            seen = as_seen(game, form)
            counted = Count(form, seen.table)
            counted.ask_unanswered()
            counted.ask_about_ties()
            # The first count after a round that ended on 10 asks nothing: without the 10, play visibly goes on.
            questions = _corrected if settled(game) or not seen.table.over else None
            send(game, form, counting.final_count(seen, counted.figures), questions)
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    return count_page(game, form, asked_for=True)


def count_page(game: Game[FleurTable], form: TalliesForm, asked_for: bool = False) -> Response:
    """Unless it is `asked_for`, it stands in for the table once the game is over."""
    count, recorded = Count(form, game.replay.table), counting.recorded_friends(game.replay)
    count.offer_friends(recorded)
    return game_page("fleur/count.html", game, form=form, count=count, recorded=recorded, asked_for=asked_for)


@blueprint.route("/games/<id>/catch-up", methods=["GET", "POST"])
def catch_up(id: str) -> Response:
    game = find_game(id, FleurTable)
    form = CatchUpForm.at(game.replay.table).opened(game.replay)
    if request.method == "POST":
        try:
            send(game, form, form.entry(as_seen(game, form)))
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    return game_page("fleur/catch_up.html", game, form=form, shown=tracked(game.replay.table.setup))


@blueprint.route("/games/<id>/players/<int(max=99):seat>", methods=["GET", "POST"])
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
            figures, known = read_figures(form, [seat], shown)[0], seen.table.known[seat]
            send(game, form, counting.recount(seen.table, seat, figures, known))
            return see_other(table_url(game))
        except Refusal as error:
            game = refused(game, form, error)
    rounds = [(round.number, round.players[seat]) for round in summaries(game.replay)]
    recount = form.fresh(game.replay) if form.do.data else form
    return game_page(
        "fleur/player.html",
        game,
        form=recount,
        seat=seat,
        rounds=rounds,
        shown=shown,
        known=game.replay.table.known[seat],
    )


def _corrected(before: Replay[FleurTable], after: Replay[FleurTable]) -> Iterable[Objection]:
    return about_corrected_count(before.table, after.table)
