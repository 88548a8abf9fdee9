"""Registers La Petite Fleur with the pages that all games share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from flask import Blueprint, Response, url_for

from companion.formats.jsontext import Json
from companion.play.game import Game, settled
from companion.rules.fleur import rulebook
from companion.rules.fleur.moves import Adjust, Placement
from companion.rules.fleur.questions import questions
from companion.rules.fleur.rulebook import SOURCES, Tallies
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.table import Objection, Setup
from companion.web.fleur import buttons, characters, final_count, friends, scorer, tallies, view
from companion.web.fleur.forms import AdditionEditor, FiguresEditor, FleurSetupForm, FleurTapForm
from companion.web.fleur.pad import FleurPad
from companion.web.fleur.table import table_page
from companion.web.table.correction_forms import Corrections, MoveKind
from companion.web.table.screens import OfflinePage, Screens
from companion.web.table.setup_forms import NamesForm

_blueprint = Blueprint("fleur", __name__)
for _module in (characters, final_count, friends, scorer, tallies):
    _blueprint.register_blueprint(_module.blueprint)
_blueprint.record_once(lambda state: state.app.jinja_env.globals.update(fleur=rulebook, fleur_buttons=buttons))
_blueprint.add_app_template_filter(rulebook.gains)

_STEPS = [Tallies(friendship=by) for by in (-1, 1, -2, 2, -3, 3)]
# The kinds of move in quick tracking, each with its label. static/js/fleur/corrections.js has the same.
ADDITIONS = {
    "event-gain": ("Event die", AdditionEditor("event", "Rolled", SOURCES["event"])),
    "friend-gain": ("Garden Friend", AdditionEditor("friend", "It gave", SOURCES["friend"])),
    "step": ("− or +", AdditionEditor(None, "The pawn moved", _STEPS)),
}


class FleurCorrections(Corrections):
    def kinds(self, table: FleurTable) -> Mapping[str, MoveKind]:
        """Lists gains for quick tracking, and placements for Helpers. A placement would start the count of Helpers."""
        with_helpers = table.setup.mode == "helpers"
        stored = super().kinds(table)
        adjust = stored["adjust"].format
        kinds = {
            name: MoveKind(replace(adjust, label=label), editor, listed=not with_helpers, in_round=True)
            for name, (label, editor) in ADDITIONS.items()
        }
        editors = {"invite": friends.InvitationEditor(), "adjust": FiguresEditor()}
        for name, kind in stored.items():
            listed = with_helpers or not issubclass(kind.format.move, Placement)
            kinds[name] = MoveKind(kind.format, editors.get(name, kind.editor), listed)
        return kinds

    def kind_of(self, move: Move, setup: Setup) -> str:
        if isinstance(move, Adjust) and move.source:
            return f"{move.source}-gain"
        is_step = isinstance(move, Adjust) and move.add and Tallies(**dict(move.values)) in _STEPS
        quick = isinstance(setup, FleurSetup) and setup.mode == "track"
        return "step" if is_step and quick else super().kind_of(move, setup)


class FleurScreens(Screens[FleurTable]):
    setup = FleurSetup
    blueprint = _blueprint
    short_title = "Fleur"
    emblem = "friendship"
    scripts = ("js/fleur/friend.js", "js/fleur/pad.js", "js/fleur/steps.js")
    offline_pages = (OfflinePage("Score La Petite Fleur", "fleur.scorer.page", scorer.offline_page),)
    tap_form = FleurTapForm
    corrections = FleurCorrections()
    pad = FleurPad()

    def blank_setup(self) -> Setup:
        return FleurSetup(())

    def setup_form(self, setup: Setup) -> type[NamesForm]:
        return NamesForm if isinstance(setup, FleurSetup) and setup.mode == "score" else FleurSetupForm

    def table_page(self, game: Game[FleurTable]) -> Response:
        return table_page(game)

    def print_view(self, game: Game[FleurTable], alone: Sequence[int], full: bool) -> Json:
        return view.printout(game.replay, game.row.created, settled(game))

    def questions(self, before: Replay[FleurTable], after: Replay[FleurTable]) -> Iterable[Objection]:
        return questions(before, after)

    def rematch_url(self, game: Game[FleurTable]) -> str:
        if game.replay.table.setup.mode == "score":
            return scorer.address_for(game)
        return url_for("fleur.characters.page", id=game.id)
