"""La Petite Fleur's pages of tallies: one player's recount, catching up, and the final count."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.play.game import Game
from companion.rules.fleur import counting
from companion.rules.fleur.final import final_scores, tied_seats
from companion.rules.fleur.moves import Adjust
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import HELPERS, MAX_TALLY, TALLIES, TALLY_NAMES, Tallies
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Entry
from companion.rules.moves import as_one
from companion.rules.replay import Replay
from companion.rules.table import Player
from companion.web.forms import Choice, MoveForm, Number, refuse, with_fields
from companion.web.moves import Incomplete, MovePage, find_game, render_table
from companion.web.taps import TapForm, read_tap

blueprint = Blueprint("counts", __name__)

# More would not fit one batch.
_ROUNDS_AHEAD = 20
_NOBODY = -1


@cache
def tally_form(base: type[Any], seats: int) -> Any:
    fields = {f"{t}_{seat}": Number(TALLY_NAMES[t], MAX_TALLY) for seat in range(seats) for t in TALLIES}
    return with_fields(base, fields)


def read_figures(
    form: Any, seats: Sequence[int], tallies: Sequence[str] = TALLIES, friends_on_ties: bool = False
) -> list[dict[str, int]]:
    figures = []
    for seat in seats:
        given = {tally: form[f"{tally}_{seat}"] for tally in tallies}
        for tally, field in given.items():
            if field.data is None and not (tally == "friends" and friends_on_ties):
                refuse(field, "Count these and enter the number, even if it is 0.")
        figures.append({tally: field.data for tally, field in given.items() if field.data is not None})
    if friends_on_ties and not form.errors:
        scores = final_scores([Player("")] * len(seats), [Tallies(**own) for own in figures])
        for at in (at for group in tied_seats([score.total for score in scores]) for at in group):
            if "friends" not in figures[at]:
                refuse(form[f"friends_{seats[at]}"], "This player is in a tie, and Garden Friends break it.")
    if form.errors:
        raise Incomplete
    return figures


def unnamed_rows(form: Any, taken: Sequence[int]) -> None:
    """Figures without a name would otherwise be dropped without a word."""
    for seat in form.seats:
        if seat not in taken and any(form[f"{tally}_{seat}"].data is not None for tally in TALLIES):
            refuse(form[f"name_{seat}"], "Enter this player's name, or clear their figures.")


class TalliesPage(MovePage):
    """Offers what is known of everyone's tallies."""

    base_form: Any = MoveForm

    @property
    def seats(self) -> range:
        return range(len(self.game.replay.table.seats))

    def form_class(self) -> Any:
        return tally_form(self.base_form, len(self.seats))

    def defaults(self, replay: Replay[FleurTable]) -> dict[str, Any]:
        known = counting.known_figures(replay)
        return {f"{tally}_{seat}": known[seat].get(tally) for seat in self.seats for tally in TALLIES}

    def advice(self, seen: Replay[Any], form: Any) -> str:
        now = self.game.replay
        newer = (step.move for step in now.steps if step.number > seen.version)
        counts = [move.told(now.table.setup.names) for move in newer if isinstance(move, Adjust) and not move.add]
        return " ".join([*counts[-len(self.seats) :], super().advice(seen, form)])


class CountPage(TalliesPage):
    def entry(self, seen: Replay[FleurTable], form: Any) -> Entry:
        figures = read_figures(form, self.seats, friends_on_ties=seen.table.setup.mode == "score")
        return counting.final_count(seen, figures)

    def render(self, form: Any) -> str:
        return render_table("fleur/count.html", self.game, form=form)


class CatchUpPage(TalliesPage):
    def form_class(self) -> Any:
        table = self.game.replay.table
        turns = {**dict(enumerate(table.setup.names)), _NOBODY: "Nobody: all Helpers are placed"}
        helpers = {0: "Whatever comes next", **{n: f"{n} left" for n in range(HELPERS, 0, -1)}}
        fields = {
            "round": Number("Round", table.round + _ROUNDS_AHEAD, 1),
            "turn": Choice("Whose turn", turns),
            "helpers": Choice("Their Helpers", helpers, default=0),
        }
        return with_fields(super().form_class(), fields)

    def defaults(self, replay: Replay[FleurTable]) -> dict[str, Any]:
        turn = replay.table.next
        return super().defaults(replay) | {
            "round": replay.table.round,
            "turn": _NOBODY if turn is None else turn,
        }

    def entry(self, seen: Replay[FleurTable], form: Any) -> Entry | None:
        table = seen.table
        if form.round.data is None:
            refuse(form.round, "Enter the round that the table has reached.")
        figures = read_figures(form, self.seats, tracked(table.setup))
        turn = form.turn.data
        if turn is None:
            # A table that tracks only Friendship is not asked, and needs no skips.
            ahead = form.round.data - table.round
            turn = table.setup.clockwise(table.first + ahead)[0] if ahead else table.next
        try:
            moves = counting.catch_up(
                table, figures, form.round.data, None if turn == _NOBODY else turn, form.helpers.data or None
            )
        except counting.AlreadyPlayed:
            field = form.round if form.round.data < table.round else form.turn
            refuse(field, "That point has already been recorded. To go back, use Undo or the log.")
            raise Incomplete from None
        return as_one(moves)

    def render(self, form: Any) -> str:
        return render_table("fleur/catch_up.html", self.game, form=form, shown=tracked(self.game.replay.table.setup))


class PlayerPage(TalliesPage):
    """One player's Friends and rolls, with − and + for each tally, and a recount."""

    base_form = TapForm

    def __init__(self, game: Game, seat: int) -> None:
        super().__init__(game)
        self.seat = seat

    @property
    def shown(self) -> tuple[str, ...]:
        return tracked(self.game.replay.table.setup)

    def entry(self, seen: Replay[FleurTable], form: Any) -> Entry | None:
        if form.do.data:
            return read_tap(seen, form)
        return counting.recount(seen.table, self.seat, read_figures(form, [self.seat], self.shown)[0])

    def recorded(self, entry: Entry) -> str:
        return request.path if "do" in request.form else self.base

    def render(self, form: Any) -> str:
        rounds = [(round.number, round.players[self.seat]) for round in summaries(self.game.replay)]
        form = self.blank_form() if form.do.data else form
        return render_table("fleur/player.html", self.game, form=form, seat=self.seat, rounds=rounds, shown=self.shown)


@blueprint.route("/games/<id>/count", methods=["GET", "POST"])
def count(id: str) -> ResponseReturnValue:
    return CountPage(find_game(id, "fleur")).respond()


@blueprint.route("/games/<id>/catch-up", methods=["GET", "POST"])
def catch_up(id: str) -> ResponseReturnValue:
    return CatchUpPage(find_game(id, "fleur")).respond()


@blueprint.route("/games/<id>/players/<int(max=9):seat>", methods=["GET", "POST"])
def player(id: str, seat: int) -> ResponseReturnValue:
    return PlayerPage(find_game(id, "fleur", seat), seat).respond()
