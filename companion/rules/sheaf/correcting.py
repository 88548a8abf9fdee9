"""Changing the hands that the log holds, and what was changed or flagged about each."""

from collections import defaultdict
from collections.abc import Sequence

from companion.rules import story
from companion.rules.amending import amendment, versions
from companion.rules.log import Amend
from companion.rules.moves import EndRound, Finish, Move
from companion.rules.replay import Replay, Step
from companion.rules.seating import Seats
from companion.rules.sheaf.moves import Hand, SitOut
from companion.rules.sheaf.table import SheafTable


def past_hand(game: Replay[SheafTable], round: int, hand: Hand | SitOut) -> Amend | Move | None:
    """Replaces what that player has in that round or, if they have nothing, goes in while they were seated."""
    entered = game.table.deals[round - 1].entered(hand.player)
    if entered:
        return _in_place_of(game, _step_of(game, entered), [hand])
    ending = next((step for step in game.steps if step.round == round and step.move == EndRound()), None)
    if not (ending and hand.player in ending.table.order):
        for step in reversed(game.steps):
            if step.table.round == round and hand.player in step.table.order and not isinstance(step.move, Seats):
                return _in_place_of(game, step, [step.move, hand])
    return _in_place_of(game, ending, [hand, ending.move]) if ending else hand


def swapped(game: Replay[SheafTable], old: Hand, new: Hand) -> Amend | None:
    """Gives `old` to another player as `new`, and that player's hand to the one who had it, in one entry."""
    mine = _step_of(game, old)
    theirs = game.table.deals[mine.round - 1].hands[new.player]
    assert theirs
    later = max(mine, _step_of(game, theirs), key=lambda step: (step.number, step.part))
    both = [new, Hand(old.player, theirs.cards)]
    # The earlier hand is replaced first, so that its cards are never held twice.
    return _in_place_of(game, later, both if later is mine else both[::-1])


def finished_sooner(game: Replay[SheafTable]) -> Amend | None:
    """Finish, in a round that has only just been opened, takes the place of the end of the round before."""
    if game.steps and game.steps[-1].move == EndRound():
        return _in_place_of(game, game.steps[-1], [Finish()])
    return None


def _step_of(game: Replay[SheafTable], hand: Move) -> Step[SheafTable]:
    return next(step for step in game.steps if step.move is hand)


def _in_place_of(game: Replay[SheafTable], step: Step[SheafTable], moves: Sequence[Move]) -> Amend | None:
    lines = versions(game.log)[step.number]
    at = [index for index, line in enumerate(lines) if line.move][step.part]
    return amendment(step.number, lines, at, moves)


def marks(game: Replay[SheafTable]) -> dict[tuple[int, int], list[story.Told]]:
    """The log's lines about each round and seat's hand that carry a correction or a flag."""
    found = defaultdict(list)
    for round, lines in story.by_round(game).items():
        for told in lines:
            if isinstance(told.move, Hand | SitOut) and told.noted:
                found[round, told.move.player].append(told)
    return dict(found)
