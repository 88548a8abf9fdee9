"""Registers Sheaf with the pages that all games share."""

from collections.abc import Mapping, Sequence

from flask import Blueprint, Response

from companion.formats.deckfile import deck_title, is_standard
from companion.formats.jsontext import Json
from companion.lab.odds import odds
from companion.play.game import Game
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.sheaf import deck
from companion.rules.sheaf.correcting import swapped
from companion.rules.sheaf.deck import Reading
from companion.rules.sheaf.moves import Hand
from companion.rules.sheaf.table import SheafSetup, SheafTable
from companion.rules.table import Objection, Setup
from companion.settings import Settings
from companion.web.sheaf import cards, odds_page, scorer, view
from companion.web.sheaf.forms import HandEditor, SheafSetupForm, SheafTapForm
from companion.web.sheaf.hands import deck_view, flower_row
from companion.web.sheaf.pad import SheafPad
from companion.web.sheaf.table import table_page
from companion.web.support.services import services
from companion.web.table.correction_forms import Conflict, Corrections, MoveKind
from companion.web.table.screens import OfflinePage, Screens
from companion.web.table.setup_forms import NamesForm

_GLOBALS = {"sheaf": deck, "deck_view": deck_view, "flower_row": flower_row, "served_deck": lambda: services().deck}

_blueprint = Blueprint("sheaf", __name__)
for _module in (odds_page, scorer):
    _blueprint.register_blueprint(_module.blueprint)
_blueprint.add_url_rule("/print/sheaf/cards", "cards", cards.page)
_blueprint.record_once(lambda state: state.app.jinja_env.globals.update(_GLOBALS))
_blueprint.add_app_template_filter(deck_title)
_blueprint.add_app_template_test(lambda deck: not is_standard(deck), "revised")


class SheafCorrections(Corrections):
    def kinds(self, table: SheafTable) -> Mapping[str, MoveKind]:
        kinds = super().kinds(table)
        return {**kinds, "hand": kinds["hand"]._replace(editor=HandEditor())}

    def conflict(self, seen: Replay[SheafTable], round: int, old: Move | None, new: Move) -> Conflict | None:
        """Asks before a player is given a second hand in one round, and offers to swap two players' hands."""
        hands = seen.table.deals[round - 1].hands
        if not isinstance(new, Hand) or not hands[new.player] or (isinstance(old, Hand) and old.player == new.player):
            return None
        text = f"{seen.table.setup.names[new.player]} has a hand in round {round} already, and only one counts."
        question = Objection(f"two-hands-{new.player}", text)
        if isinstance(old, Hand) and hands[old.player] is old:
            return Conflict(question, "Swap the two hands", swapped(seen, old, new))
        return Conflict(question)


class SheafScreens(Screens[SheafTable]):
    setup = SheafSetup
    blueprint = _blueprint
    short_title = "Sheaf"
    emblem = "f-poppy"
    scripts = ("js/sheaf/hand.js", "js/sheaf/pad.js")
    offline_pages = (OfflinePage("Score a Sheaf hand", "sheaf.scorer.page", scorer.offline_page),)
    published_pages = (OfflinePage("Sheaf's cards", "sheaf.cards", cards.page),)
    result_unit = "hand"
    tap_form = SheafTapForm
    corrections = SheafCorrections()
    pad = SheafPad()

    def blank_setup(self) -> Setup:
        return SheafSetup((), deck=services().deck)

    def setup_form(self, setup: Setup) -> type[NamesForm]:
        return SheafSetupForm

    def table_page(self, game: Game[SheafTable]) -> Response:
        return table_page(game)

    def print_view(self, game: Game[SheafTable], alone: Sequence[int], full: bool) -> Json:
        return view.printout(game.replay, game.row.created, alone, full)

    def round_complete(self, table: SheafTable) -> str:
        return "" if table.missing or table.over else f"Every hand of round {table.round} is in."

    def warm_up(self, settings: Settings) -> None:
        odds(settings.deck, Reading())
