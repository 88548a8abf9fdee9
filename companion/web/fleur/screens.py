"""La Petite Fleur, as the shared pages see it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import ClassVar

from flask import Blueprint, Response, render_template, request, url_for
from markupsafe import Markup

from companion.formats.jsontext import Json
from companion.play.game import Game
from companion.play.outcome import settled
from companion.rules.fleur import rulebook
from companion.rules.fleur.doubts import doubts
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import EVENT_FACES
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.log import Entry
from companion.rules.replay import Replay
from companion.rules.table import Objection, Setup
from companion.web.fleur import board, characters, counts, friends, pad, taps
from companion.web.fleur.charts import track
from companion.web.fleur.forms import FiguresEditor, FleurSetupForm, FriendEditor
from companion.web.fleur.standings import gathered, headline, picture_of, picture_of_move, standings
from companion.web.support.markup import picture
from companion.web.support.services import derived_id
from companion.web.table.move_forms import Editor
from companion.web.table.screens import Screens
from companion.web.table.setup_forms import NamesForm

_blueprint = Blueprint("fleur", __name__)
for _subject in (characters, counts, friends, pad):
    _blueprint.register_blueprint(_subject.blueprint)
_blueprint.record_once(lambda state: state.app.jinja_env.globals.update(fleur=rulebook, fleur_taps=taps))
for _filter in (rulebook.gains, gathered, headline, picture_of, picture_of_move, track, pad.known_fields):
    _blueprint.add_app_template_filter(_filter)


class FleurScreens(Screens[FleurTable]):
    setup = FleurSetup
    blueprint = _blueprint
    short_title = "Fleur"
    scripts = ("js/fleur/friend.js", "js/fleur/result.js", "js/fleur/steps.js", "js/fleur/table_pad.js")
    offline_files = ("js/fleur/pad_page.js", "js/fleur/pad.js", "js/fleur/final.js")
    shortcuts: ClassVar[Mapping[str, str]] = {"Score La Petite Fleur": "fleur.pad.page"}
    editors: ClassVar[Mapping[str, Editor]] = {"invite": FriendEditor(), "adjust": FiguresEditor()}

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
                # Drawn from the tap's key, so that sending it again cannot roll again.
                roll = int(derived_id("roll", request.form.get("key", "")), 16) % len(EVENT_FACES)
                return {"type": "event", "player": request.form.get("player"), "face": list(EVENT_FACES)[roll]}
            case ["add", seat, tally, step]:
                return {"type": "adjust", "player": seat, "add": {tally: step}}
        return None

    def in_context(self, entry: Entry, seen: Replay[FleurTable]) -> Entry | None:
        return taps.in_context(entry, seen.table)

    def doubts(self, before: Replay[FleurTable], after: Replay[FleurTable]) -> Iterable[Objection]:
        return doubts(before, after)

    def after_tap(self, entry: Entry | None, table: FleurTable) -> Mapping[str, object]:
        return {"rolled": request.form.get("version")} if request.form.get("do") == "roll" else {}

    def printout(self, game: Game[FleurTable]) -> Mapping[str, object]:
        replay = game.replay
        shown, standing = tracked(replay.table.setup), standings(replay, settled(game))
        return {"rounds": summaries(replay), "shown": shown, "standings": standing}

    def blank_sheet(self) -> str:
        return render_template("fleur/blank.html", seats=FleurSetup.seats[-1])

    def pad(self, game: Game[FleurTable]) -> Mapping[str, object]:
        return {"form": counts.TalliesForm.at(game.replay.table)({}), "numbers": pad.NUMBERS}

    def offline_pages(self) -> Mapping[str, Callable[[], str]]:
        return {url_for("fleur.pad.page"): pad.shell}

    def rematch_form(self, game: Game[FleurTable], may_ask: bool) -> str | None:
        if game.replay.table.setup.mode == "score":
            return pad.address_for(game)
        return url_for("fleur.characters.page", id=game.id) if may_ask else None
