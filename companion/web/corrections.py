"""The log, and changing, striking out or putting in a past move."""

from typing import Any

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from companion.formats.entries import type_of
from companion.formats.limits import Refusal
from companion.play.game import Game
from companion.rules import story
from companion.rules.log import Amend, Entry, SetupChange, Standing
from companion.rules.moves import as_one
from companion.rules.replay import Replay
from companion.web.move_forms import KINDS, move_form, move_values, read_move
from companion.web.moves import MovePage, find_game, render_table
from companion.web.tables import TablePage

blueprint = Blueprint("corrections", __name__)

_PLACES = {"here": "Change", "before": "Add before", "after": "Add after"}


class LogPage(TablePage):
    def recorded(self, entry: Entry) -> str:
        return request.path

    def render(self, form: Any) -> str:
        replay = self.game.replay
        changed = any(isinstance(replay.log.entry(number), SetupChange) for number in replay.log.standing)
        return render_table("log.html", self.game, rounds=story.by_round(replay), setup_changed=changed)


class AmendPage(MovePage):
    """One move of the log, which may be one part of a batch."""

    def __init__(self, game: Game, standing: Standing, part: int) -> None:
        super().__init__(game)
        parts = (standing.move or standing.original).parts
        self.standing, self.part = standing, part
        self.move = parts[min(part, len(parts) - 1)]
        self.setup = game.replay.table.setup
        self.place = place if (place := request.args.get("place", "")) in _PLACES else "here"
        self.kind = kind if (kind := request.args.get("kind", "")) in KINDS[self.setup.game] else type_of(self.move)

    def form_class(self) -> Any:
        return move_form(self.kind, self.setup)

    def blank_form(self) -> Any:
        values = move_values(self.move) if self.place == "here" else {}
        if self.kind != type_of(self.move):
            values = {"player": values.get("player")}
        return self.form_class()(formdata=None, data={"version": self.game.version, **values})

    def entry(self, seen: Replay[Any], form: Any) -> Entry | None:
        standing = _standing(seen, self.standing.number)
        if not standing:
            raise Refusal("That move has been undone, so it cannot be changed.")
        if form.do.data == "restore":
            return Amend(standing.number, standing.original)
        parts = list(standing.move.parts if standing.move else ())
        new = [] if form.do.data == "strike" else [read_move(self.kind, form, self.setup)]
        start = self.part + (self.place == "after")
        parts[start : start + (self.place == "here")] = new
        amended = as_one(parts)
        return None if amended == standing.move else Amend(standing.number, amended)

    def recorded(self, entry: Entry) -> str:
        return f"{self.base}/log"

    def render(self, form: Any) -> str:
        return render_table("amend.html", self.game, form=form, page=self, kinds=KINDS[self.setup.game], places=_PLACES)


@blueprint.route("/games/<id>/log", methods=["GET", "POST"])
def log(id: str) -> ResponseReturnValue:
    return LogPage(find_game(id)).respond()


@blueprint.route("/games/<id>/log/<int(max=9999):number>/<int(max=99):part>", methods=["GET", "POST"])
def amend(id: str, number: int, part: int) -> ResponseReturnValue:
    game = find_game(id)
    # A form is judged against the log that its sender saw, so that losing a race gets its message.
    seen = game.replay.at(request.form.get("version", game.version, type=int))
    standing = _standing(game.replay, number) or _standing(seen, number)
    return AmendPage(game, standing, part).respond() if standing else redirect(f"/games/{id}/log", 303)


def _standing(replay: Replay[Any], number: int) -> Standing | None:
    return next((move for move in replay.log.moves() if move.number == number), None)
