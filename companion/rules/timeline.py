"""Work out the round that each move is shown in, and which rounds were played.

The rules give every move a round, but it is not always the one that the players remember. This module only affects
display: it changes no tally, flag or winner.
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
    """The rounds of a game as they are shown. Steps are identified by their index in `Replay.steps`."""

    # The round that each step is shown in.
    rounds: list[int]
    # The rounds in which a player recorded something other than a final count.
    recorded: set[int]
    # The last round that was recorded or ended, or else round 1.
    last: int
    # The steps played after the game's end that the rules do not object to, since they use no turn.
    played_on: set[int]
    # The skips that fill the rest of a round in which the game was stopped.
    untaken: set[int]


def timeline(game: Replay[Table]) -> Timeline:
    steps = game.steps
    played_on = set(_played_on(game))
    rounds = [step.round + (index in played_on) for index, step in enumerate(steps)]
    recorded: set[int] = set()
    untaken: set[int] = set()
    last_correction = _last_correction(game)
    for number, group in groupby(range(len(steps)), key=lambda index: steps[index].number):
        indexes = list(group)
        moves = [steps[index].move for index in indexes]
        # If a later correction reopened the game, its final count stays in the round that was counted.
        is_old_count = number < last_correction and _counts_the_round_before(game, indexes[0], moves)
        caught_up = len(moves) > 1 and catches_up(game.log.entry(number))
        stops = Finish in map(type, moves)
        for index, move in zip(indexes, moves, strict=True):
            if not isinstance(move, PlayerMove):
                continue
            if is_old_count:
                rounds[index] = rounds[indexes[0] - 1]
            elif isinstance(move, OwnCount) and caught_up:
                rounds[index] = steps[indexes[-1]].table.round
            if move.is_play or not (stops or is_old_count or game.before(index).over):
                recorded.add(rounds[index])
            elif stops and not isinstance(move, OwnCount):
                untaken.add(index)
    ended = [step.round for step in steps if isinstance(step.move, EndRound)]
    last = max([1, *recorded, *ended])
    if game.table.over:
        rounds = [min(round, last) for round in rounds]
    return Timeline(rounds, recorded, last, played_on, untaken)


def displayed_table(game: Replay[T]) -> T:
    """Return the final table, without any round that a finished game opened and never played."""
    return game.table.up_to(timeline(game).last) if game.table.over else game.table


def catches_up(entry: Entry) -> bool:
    """Whether the entry is a catch-up: it ends a round and goes on into a later one, with no play recorded."""
    moves = moves_in(entry)
    return EndRound() in moves[:-1] and Finish() not in moves and not any(map(_is_play, moves))


def _is_play(move: Move) -> bool:
    return isinstance(move, PlayerMove) and move.is_play


def _last_correction(game: Replay[Table]) -> int:
    """Return the number of the last amendment in effect, or 0."""
    return max((number for number in game.log.standing if isinstance(game.log.entry(number), Amend)), default=0)


def _counts_the_round_before(game: Replay[Table], first: int, moves: list[Move]) -> bool:
    """Whether the moves, which start at step `first`, count every player right after a round has ended."""
    counted = [move.player for move in moves if isinstance(move, OwnCount) and not move.is_play]
    everyone = len(counted) == len(moves) and set(counted) >= set(game.steps[first].table.order)
    return everyone and first > 0 and isinstance(game.steps[first - 1].move, EndRound)


def _played_on(game: Replay[Table]) -> Iterator[int]:
    """Yield the steps after the game's end that belong to a further round.

    An addition after the last round normally corrects that round. It counts as further play only if the log shows that
    the players went on.
    """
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
        if went_on:
            yield from range(start, end)
