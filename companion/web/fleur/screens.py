"""La Petite Fleur, as the shared pages see it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from flask import Blueprint, Response, render_template, request, url_for
from markupsafe import Markup

from companion.formats.jsontext import Json
from companion.formats.moves import MoveFormat
from companion.play.game import Game
from companion.play.outcome import settled
from companion.rules.fleur import rulebook
from companion.rules.fleur.moves import Adjust, Placement, as_played
from companion.rules.fleur.questions import questions
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import EVENT_FACES
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.log import Entry
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.table import Objection, Setup
from companion.web.fleur import board, characters, counts, final_count, friends, sheet, taps
from companion.web.fleur.charts import track
from companion.web.fleur.forms import FiguresEditor, FleurSetupForm, GainEditor, stored_gain
from companion.web.fleur.questions import NUMBERS
from companion.web.fleur.standings import gathered, headline, picture_of, picture_of_move, standings
from companion.web.support.markup import picture
from companion.web.support.services import derived_id
from companion.web.table.move_forms import Editor
from companion.web.table.screens import Screens
from companion.web.table.setup_forms import NamesForm

_GAINS = {"event": "Event die", "friend": "Garden Friend"}

_blueprint = Blueprint("fleur", __name__)
for _subject in (characters, counts, final_count, friends):
    _blueprint.register_blueprint(_subject.blueprint)
_GLOBALS = {"fleur": rulebook, "fleur_taps": taps, "fleur_numbers": NUMBERS}
_blueprint.record_once(lambda state: state.app.jinja_env.globals.update(_GLOBALS))
for _filter in (as_played, rulebook.gains, gathered, headline, picture_of, picture_of_move, track):
    _blueprint.add_app_template_filter(_filter)


class FleurScreens(Screens[FleurTable]):
    setup = FleurSetup
    blueprint = _blueprint
    short_title = "Fleur"
    scripts = tuple(f"js/fleur/{name}.js" for name in ("friend", "pad", "steps"))
    has_pad = True
    shortcuts: ClassVar[Mapping[str, str]] = {"Score La Petite Fleur": "fleur.final_count.page"}
    editors: ClassVar[Mapping[str, Editor]] = {
        "invite": friends.InvitationEditor(),
        "adjust": FiguresEditor(),
        "event-gain": GainEditor("event", "Rolled"),
        "friend-gain": GainEditor("friend", "It gave"),
    }

    def emblem(self) -> Markup:
        return picture("friendship")

    def blank_setup(self) -> Setup:
        return FleurSetup(())

    def setup_form(self, setup: Setup) -> type[NamesForm]:
        return NamesForm if isinstance(setup, FleurSetup) and setup.mode == "score" else FleurSetupForm

    def table_page(self, game: Game[FleurTable], chosen: int | None) -> Response:
        return board.screen(game, chosen)

    def own_tap(self, words: Sequence[str], seen: Replay[FleurTable]) -> Json | None:
        match words:
            case ["roll"]:
                return {"type": "event", "player": request.form.get("player"), "face": _roll()}
            case ["roll", seat]:
                return {"type": "adjust", "player": seat, **stored_gain("event", EVENT_FACES[_roll()])}
            case ["add", seat, tally, step, source]:
                return {"type": "adjust", "player": seat, "add": {tally: step}, "source": source}
            case ["add", seat, tally, step]:
                return {"type": "adjust", "player": seat, "add": {tally: step}}
        return None

    def move_kinds(self) -> Mapping[str, MoveFormat[Move]]:
        stored = super().move_kinds()
        gains = {f"{source}-gain": replace(stored["adjust"], label=label) for source, label in _GAINS.items()}
        return {**gains, **stored}

    def kind_of(self, move: Move) -> str:
        return f"{move.source}-gain" if isinstance(move, Adjust) and move.source else super().kind_of(move)

    def offers(self, kind: str, table: FleurTable) -> bool:
        """A placement would set a table of quick tracking counting Helpers."""
        if table.setup.mode == "helpers":
            return not kind.endswith("-gain")
        return not issubclass(self.move_kinds()[kind].move, Placement)

    def in_context(self, entry: Entry, seen: Replay[FleurTable]) -> Entry | None:
        return taps.in_context(entry, seen.table)

    def questions(self, before: Replay[FleurTable], after: Replay[FleurTable]) -> Iterable[Objection]:
        return questions(before, after)

    def after_tap(self, entry: Entry | None, table: FleurTable) -> Mapping[str, object]:
        return {"rolled": request.form.get("version")} if request.form.get("do", "").startswith("roll") else {}

    def printout(self, game: Game[FleurTable]) -> Mapping[str, object]:
        replay = game.replay
        shown, standing = tracked(replay.table.setup), standings(replay, settled(game))
        return {"rounds": summaries(replay), "shown": shown, "standings": standing}

    def blank_sheet(self) -> str:
        return render_template("fleur/blank.html", seats=FleurSetup.seats[-1])

    def scoring(self, setup: Setup) -> Json:
        return NUMBERS

    def pad_setup(self, setup: Setup) -> Setup:
        assert isinstance(setup, FleurSetup)
        return replace(setup, mode="track") if setup.mode == "helpers" else setup

    def on_sheet(self, game: Game[FleurTable]) -> Json:
        return sheet.on_sheet(game.replay, settled(game))

    def from_sheet(self, move: Move, table: FleurTable) -> Sequence[Entry]:
        return list(sheet.from_sheet(move, table))

    def offline_pages(self) -> Mapping[str, Callable[[], str]]:
        return {url_for("fleur.final_count.page"): final_count.shell}

    def rematch_form(self, game: Game[FleurTable]) -> str | None:
        if game.replay.table.setup.mode == "score":
            return final_count.address_for(game)
        return url_for("fleur.characters.page", id=game.id)


def _roll() -> str:
    """The face is drawn from the tap's key, so that sending the tap again cannot roll again."""
    return list(EVENT_FACES)[int(derived_id("roll", request.form.get("key", "")), 16) % len(EVENT_FACES)]
