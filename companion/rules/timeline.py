"""The round that each move is told in, and the rounds that were really played.

The rules give every move a round, but it is not always the one that the players remember. Nothing here changes a
tally, a flag or a winner.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from companion.rules.log import Amend, Entry, moves_in
from companion.rules.moves import EndRound, Finish, Move, OwnCount, PlayerMove
from companion.rules.replay import Replay, T
from companion.rules.seating import Seats
from companion.rules.table import Table


class Timeline(NamedTuple):
    """A step is given by its index."""

    # Each step's round.
    rounds: list[int]
    # The rounds that hold something of the players' own, which a final count is not.
    recorded: set[int]
    # The last round that was recorded or ended, or else round 1.
    last: int
    # The steps that went on past the game's end, with no placement to draw a flag.
    played_on: set[int]
    # The steps that only stand in for turns that nobody took, since the game was stopped.
    untaken: set[int]


def timeline(game: Replay[Table]) -> Timeline:
    steps, played_on = game.steps, set(_played_on(game))
    rounds = [step.round + (index in played_on) for index, step in enumerate(steps)]
    recorded, untaken, corrected = set[int](), set[int](), _last_correction(game)
    for number, group in groupby(range(len(steps)), key=lambda index: steps[index].number):
        indexes = list(group)
        moves = [steps[index].move for index in indexes]
        # A correction that reopens the game would carry its final count into the round that it opens.
        left_behind = number < corrected and _counts_the_round_before(game, indexes[0], moves)
        caught_up, stops = len(moves) > 1 and catches_up(game.log.entry(number)), Finish in map(type, moves)
        for index, move in zip(indexes, moves, strict=True):
            if not isinstance(move, PlayerMove):
                continue
            if left_behind:
                rounds[index] = rounds[indexes[0] - 1]
            elif isinstance(move, OwnCount) and caught_up:
                rounds[index] = steps[indexes[-1]].table.round
            if move.is_play or not (stops or left_behind or game.before(index).over):
                recorded.add(rounds[index])
            elif stops and not isinstance(move, OwnCount):
                untaken.add(index)
    last = max([1, *recorded, *(step.round for step in steps if isinstance(step.move, EndRound))])
    if game.table.over:
        rounds = [min(round, last) for round in rounds]
    return Timeline(rounds, recorded, last, played_on, untaken)


def as_shown(game: Replay[T]) -> T:
    """The table without the rounds that a finished game opened and never played."""
    return game.table.up_to(timeline(game).last) if game.table.over else game.table


def catches_up(entry: Entry) -> bool:
    """Whether the entry goes on past the end of a round with no play. Its figures are those of where it stops."""
    moves = moves_in(entry)
    return EndRound() in moves[:-1] and Finish() not in moves and not any(map(_is_play, moves))


def _is_play(move: Move) -> bool:
    return isinstance(move, PlayerMove) and move.is_play


def _last_correction(game: Replay[Table]) -> int:
    return max((number for number in game.log.standing if isinstance(game.log.entry(number), Amend)), default=0)


def _counts_the_round_before(game: Replay[Table], first: int, moves: list[Move]) -> bool:
    counted = [move.player for move in moves if isinstance(move, OwnCount) and not move.is_play]
    everyone = len(counted) == len(moves) and set(counted) >= set(game.steps[first].table.order)
    return everyone and first > 0 and isinstance(game.steps[first - 1].move, EndRound)


def _played_on(game: Replay[Table]) -> Iterator[int]:
    """What is added after a round has ended the game corrects that round, unless the log shows that play went on."""
    steps = game.steps
    for ending, step in enumerate(steps):
        if not (isinstance(step.move, EndRound) and step.table.over):
            continue
        end = ending + 1
        while end < len(steps) and isinstance(steps[end].move, OwnCount | Seats) and steps[end].table.over:
            end += 1
        start = next((index for index in range(ending + 1, end) if _is_play(steps[index].move)), None)
        if start is None:
            continue
        number = steps[start].number
        if end < len(steps):
            went_on = not isinstance(steps[end].move, OwnCount)
        else:
            went_on = number < _last_correction(game) and not game.at(number - 1).table.over and step.number < number
        yield from range(start, end) if went_on else ()
