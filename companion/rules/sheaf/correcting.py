"""Entering the hand of a round that has ended, and what was changed or flagged about each hand."""

from collections import defaultdict

from companion.rules import story
from companion.rules.amending import amendment, versions
from companion.rules.log import Amend
from companion.rules.moves import EndRound
from companion.rules.replay import Replay
from companion.rules.sheaf.moves import Hand
from companion.rules.sheaf.table import SheafTable


def past_hand(game: Replay[SheafTable], round: int, hand: Hand) -> Amend | None:
    """Takes the place of that player's hand in that round or, if they had none, goes in before the round's end."""
    entered = game.table.deals[round - 1].hands[hand.player]
    steps = (step for step in game.steps if step.round == round)
    step = next(step for step in steps if step.move is entered or step.move == EndRound())
    lines = versions(game.log)[step.number]
    at = [index for index, line in enumerate(lines) if line.move][step.part]
    return amendment(step.number, lines, at, [hand] if entered else [hand, step.move])


def marks(game: Replay[SheafTable]) -> dict[tuple[int, int], list[story.Told]]:
    """The log's lines about each round and seat's hand that carry a correction or a flag."""
    found = defaultdict(list)
    for round, lines in story.by_round(game).items():
        for told in lines:
            if isinstance(told.move, Hand) and told.noted:
                found[round, told.move.player].append(told)
    return dict(found)
