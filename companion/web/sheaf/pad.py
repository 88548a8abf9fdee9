"""A Sheaf table in the entries that the score pad replays. The pad knows nothing of turns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from companion.formats.deckfile import beside_standard
from companion.formats.entries import write_entry
from companion.formats.jsontext import Json
from companion.play.game import Game
from companion.rules.moves import EndRound, Finish, as_one
from companion.rules.replay import Replay
from companion.rules.sheaf.moves import Draw, Swap
from companion.rules.sheaf.table import SheafSetup, SheafTable
from companion.rules.table import Setup
from companion.web.sheaf.hands import scoring_data
from companion.web.table.screens import Pad


class SheafPad(Pad[SheafTable]):
    def scoring(self, setup: Setup) -> Json:
        assert isinstance(setup, SheafSetup)
        return scoring_data(setup.deck)

    def known_setups(self, blank: Setup) -> Sequence[Setup]:
        assert isinstance(blank, SheafSetup)
        return [replace(blank, deck=deck) for deck in beside_standard(blank.deck)]

    def to_sheet(self, game: Game[SheafTable]) -> Json:
        return {"entries": list(_entries(game.replay)), "begun": game.replay.table.deal.tracked}


def _entries(game: Replay[SheafTable]) -> Iterator[Json]:
    # A turn may have carried the game on past a finish, so only the one that still holds comes along.
    finishes = [step for step in game.steps if step.move == Finish()]
    ending = finishes[-1] if game.table.over else None
    for number, group in groupby(game.steps, key=lambda step: step.number):
        steps = list(group)
        kept = [step.move for step in steps if step is ending or not isinstance(step.move, Draw | Swap | Finish)]
        # Finishing in a round that has only just opened amends the end of the last one, which needs its number.
        amendable = steps[-1] is game.steps[-1] and steps[-1].move == EndRound() and len(kept) == len(steps)
        if move := as_one(kept):
            yield write_entry(move, game.start.game) | ({"key": str(number)} if amendable else {})
