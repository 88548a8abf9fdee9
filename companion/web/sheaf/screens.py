"""Sheaf, as the shared pages see it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import ClassVar

from flask import Blueprint, Response, render_template, request, url_for
from markupsafe import Markup

from companion.formats.deckfile import deck_title, is_standard
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.typed import parse_hand
from companion.lab.odds import odds
from companion.play.game import Game
from companion.rules.log import Amend, Entry
from companion.rules.moves import Batch, EndRound, Finish, Move
from companion.rules.replay import Replay
from companion.rules.sheaf import advice, deck
from companion.rules.sheaf.combos import combos_of
from companion.rules.sheaf.correcting import finished_sooner, marks, past_hand, swapped
from companion.rules.sheaf.deck import HAND_SIZE, Reading
from companion.rules.sheaf.moves import Hand, SitOut
from companion.rules.sheaf.table import SheafSetup, SheafTable
from companion.rules.story import Told
from companion.rules.table import Objection, Setup
from companion.settings import Settings
from companion.web.sheaf import board, drawing, odds_page, picker, results, scorer, sheet
from companion.web.sheaf.forms import HandEditor, SheafSetupForm
from companion.web.support.markup import picture
from companion.web.support.services import services
from companion.web.table.move_forms import Editor
from companion.web.table.screens import Clash, Screens
from companion.web.table.seats import back_in_place
from companion.web.table.setup_forms import NamesForm

# The modules whose names Sheaf's templates may use.
_MODULES = {"sheaf": deck, "advice": advice, "drawing": drawing, "results": results}

_blueprint = Blueprint("sheaf", __name__)
for _subject in (odds_page, scorer):
    _blueprint.register_blueprint(_subject.blueprint)
_blueprint.record_once(lambda state: state.app.jinja_env.globals.update(_MODULES))
_blueprint.add_app_template_global(combos_of)
_blueprint.add_app_template_global(picker.unpicked)
_blueprint.add_app_template_filter(deck_title)
_blueprint.add_app_template_test(lambda deck: not is_standard(deck), "revised")
_blueprint.add_app_template_test(lambda deck: not is_standard(deck) or not is_standard(services().deck), "worth_naming")


class SheafScreens(Screens[SheafTable]):
    setup = SheafSetup
    blueprint = _blueprint
    short_title = "Sheaf"
    scripts = ("js/sheaf/hand.js", "js/sheaf/pad.js")
    has_pad = True
    shortcuts: ClassVar[Mapping[str, str]] = {"Score a Sheaf hand": "sheaf.scorer.page"}
    editors: ClassVar[Mapping[str, Editor]] = {"hand": HandEditor()}
    result_unit = "hand"

    def emblem(self) -> Markup:
        return picture("f-poppy")

    def blank_setup(self) -> Setup:
        return SheafSetup((), deck=services().deck)

    def setup_form(self, setup: Setup) -> type[NamesForm]:
        return SheafSetupForm

    def table_page(self, game: Game[SheafTable], chosen: int | None) -> Response:
        return board.screen(game, chosen)

    def own_tap(self, words: Sequence[str], seen: Replay[SheafTable]) -> Json | None:
        if list(words) != ["hand"]:
            return None
        cards = parse_hand(request.form.get("hand", ""), seen.table.setup.deck)
        if len(cards) < HAND_SIZE:
            raise Refusal(f"A hand at a table needs all {HAND_SIZE} cards; pick the rest first.")
        return {"type": "hand", "player": request.form.get("player"), "cards": [card.id for card in cards]}

    def before_tap(self, seen: Replay[SheafTable]) -> Entry | None:
        seat = _may_be_back(seen.table)
        return back_in_place(seen, seat) if seat is not None and "instead" in request.form else None

    def in_context(self, entry: Entry, seen: Replay[SheafTable]) -> Entry | None:
        table = seen.table
        if isinstance(entry, Hand | SitOut):
            round = min(board.round_meant(table), table.round)
            return past_hand(seen, round, entry) if round < table.round or entry.player in table.away else entry
        if isinstance(entry, EndRound | Finish) and "instead" in request.form and table.missing:
            return Batch((*map(SitOut, table.missing), entry))
        return (entry == Finish() and finished_sooner(seen)) or entry

    def clash(self, seen: Replay[SheafTable], round: int, old: Move | None, new: Move) -> Clash | None:
        hands = seen.table.deals[round - 1].hands
        if not isinstance(new, Hand) or not hands[new.player] or (isinstance(old, Hand) and old.player == new.player):
            return None
        name = seen.table.setup.names[new.player]
        question = Objection(
            f"two-hands-{new.player}", f"{name} has a hand in round {round} already, and only one counts."
        )
        if isinstance(old, Hand) and hands[old.player] is old:
            return Clash(question, "Swap the two hands", swapped(seen, old, new))
        return Clash(question)

    def questions(self, before: Replay[SheafTable], after: Replay[SheafTable]) -> Iterator[Objection]:
        """An amendment draws no objection, but the picker is as easy to mis-tap for an old hand as for a new one."""
        if not isinstance(after.log.entries[-1], Amend) or request.form.get("do") != "hand":
            return
        if (seat := _may_be_back(before.table)) is not None:
            yield from before.table.if_away(seat)
        earlier = {flag.objection for flag in before.flags}
        copies = (flag.objection for flag in after.flags if flag.objection.code == "too-many-copies")
        yield from (objection for objection in copies if objection not in earlier)

    def after_tap(self, entry: Entry | None, table: SheafTable) -> Mapping[str, object]:
        return board.after_tap(entry)

    def printout(self, game: Game[SheafTable]) -> Mapping[str, object]:
        noted, lines = marks(game.replay), defaultdict[int, list[Told]](list)
        for (round, _), told in noted.items():
            lines[round] += told
        return {"marks": noted, "marked_lines": lines, "full": request.args.get("full") == "1"}

    def closed_to_newcomers(self, table: SheafTable) -> str:
        return "" if table.missing or table.over else f"Every hand of round {table.round} is in."

    def race_advice(self, seen: Replay[SheafTable], now: Replay[SheafTable]) -> str:
        return board.race_advice(seen.table, now.table)

    def scoring(self, setup: Setup) -> Json:
        assert isinstance(setup, SheafSetup)
        return picker.deck_data(setup.deck)

    def on_sheet(self, game: Game[SheafTable]) -> Json:
        return {"entries": list(sheet.entries(game.replay))}

    def rules_context(self) -> Mapping[str, object]:
        return {"served_deck": services().deck}

    def blank_sheet(self) -> str:
        return render_template("sheaf/blank.html", deck=services().deck, reading=Reading())

    def offline_pages(self) -> Mapping[str, Callable[[], str]]:
        return {url_for("sheaf.scorer.page"): scorer.shell}

    def warm_up(self, settings: Settings) -> None:
        odds(settings.deck, Reading())


def _may_be_back(table: SheafTable) -> int | None:
    """The seat whose hand this request saves, if that player has left and could return."""
    seat = request.form.get("player", -1, type=int)
    saves_a_hand = request.form.get("do") == "hand"
    return seat if saves_a_hand and board.may_return(table, seat, board.round_meant(table)) else None
