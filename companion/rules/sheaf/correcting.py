"""Build the amendments that correct hands, and find the corrections and flags on each hand."""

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
    """Return the entry that records a player's hand, or sit-out, in an earlier round.

    It replaces what they have in that round. If they have nothing, it is inserted where they were still seated.
    """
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
    """Return the amendment that exchanges two players' hands. `new` is `old` given to the other player."""
    mine = _step_of(game, old)
    theirs = game.table.deals[mine.round - 1].hands[new.player]
    assert theirs
    later = max(mine, _step_of(game, theirs), key=lambda step: (step.number, step.part))
    both = [new, Hand(old.player, theirs.cards)]
    # The earlier hand is replaced first, so that its cards are never held twice.
    return _in_place_of(game, later, both if later is mine else both[::-1])


def finished_sooner(game: Replay[SheafTable]) -> Amend | None:
    """Return the amendment that turns the last move into Finish, if that move ended a round."""
    if game.steps and game.steps[-1].move == EndRound():
        return _in_place_of(game, game.steps[-1], [Finish()])
    return None


def _step_of(game: Replay[SheafTable], hand: Move) -> Step[SheafTable]:
    return next(step for step in game.steps if step.move is hand)


def _in_place_of(game: Replay[SheafTable], step: Step[SheafTable], moves: Sequence[Move]) -> Amend | None:
    """Return the amendment that replaces one step with `moves`."""
    lines = versions(game.log)[step.number]
    at = [index for index, line in enumerate(lines) if line.move][step.part]
    return amendment(step.number, lines, at, moves)


def marks(game: Replay[SheafTable]) -> dict[tuple[int, int], list[story.LogLine]]:
    """Return the log's lines about hands that have a correction or a flag, by (round, seat)."""
    found = defaultdict(list)
    for round, lines in story.by_round(game).items():
        for told in lines:
            if isinstance(told.move, Hand | SitOut) and told.noted:
                found[round, told.move.player].append(told)
    return dict(found)
