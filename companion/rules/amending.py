"""Track each move of an entry through its amendments.

An amendment stores only the entry's new moves, so this module works out which old move each one replaces.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.rules.log import Amend, Log, moves_in
from companion.rules.moves import Move, PlayerMove, as_one


class LineHistory(NamedTuple):
    """One line of the log: a move as first recorded, and as it is now (None if struck out)."""

    # The number of the entry that added the line, and its index there. Amendments do not change it.
    id: tuple[int, int]
    first: Move
    move: Move | None


def versions(log: Log) -> dict[int, list[LineHistory]]:
    """Return the lines of every move that has not been undone, by entry number."""
    lines: dict[int, list[LineHistory]] = {}
    for number in log.standing:
        entry = log.entry(number)
        if isinstance(entry, Amend):
            lines[entry.target] = _amended(lines[entry.target], moves_in(entry), number)
        elif isinstance(entry, Move):
            lines[number] = [LineHistory((number, at), move, move) for at, move in enumerate(entry.parts)]
    return lines


def amendment(number: int, lines: Sequence[LineHistory], at: int, moves: Sequence[Move | None]) -> Amend | None:
    """Return the amendment that replaces line `at` of an entry with `moves`, or None if nothing would change."""
    old = [line.move for line in lines]
    new = [*old[:at], *moves, *old[at + 1 :]]
    before = [move for move in old if move]
    after = [move for move in new if move]
    return None if before == after else Amend(number, as_one(after))


def _amended(lines: list[LineHistory], new: Sequence[Move], number: int) -> list[LineHistory]:
    """Return an entry's lines after amendment `number` has changed its moves to `new`."""
    old = [line.move for line in lines if line.move]
    if restored := _with_line_restored(lines, old, list(new)):
        return restored
    new_index_of = dict(_matches(old, new))
    inserted = [LineHistory((number, at), move, move) for at, move in enumerate(new)]
    result = []
    old_index = next_new = 0
    for line in lines:
        if not line.move:
            result.append(line)
            continue
        new_index = new_index_of.get(old_index)
        if new_index is None:
            result.append(line._replace(move=None))
        else:
            result += inserted[next_new:new_index]
            result.append(line._replace(move=new[new_index]))
            next_new = new_index + 1
        old_index += 1
    return result + inserted[next_new:]


def _with_line_restored(lines: list[LineHistory], old: list[Move], new: list[Move]) -> list[LineHistory] | None:
    """Return the lines with a struck one put back, if that is the only difference between `old` and `new`."""
    index = 0
    for at, line in enumerate(lines):
        if line.move:
            index += 1
        elif new == [*old[:index], line.first, *old[index:]]:
            return [*lines[:at], line._replace(move=line.first), *lines[at + 1 :]]
    return None


def _matches(old: Sequence[Move], new: Sequence[Move]) -> Iterator[tuple[int, int]]:
    """Pair the indexes of old and new moves, in order. Unchanged ends match first, and then the most similar."""
    if len(old) > len(new):
        yield from ((before, after) for after, before in _matches(new, old))
        return
    spare, shift = len(new) - len(old), 0
    same_ending = next((n for n in range(len(old)) if old[-1 - n] != new[-1 - n]), len(old))
    for at, move in enumerate(old):
        if new[at + shift] != move:
            likeness = {by: _likeness(move, new[at + by]) for by in range(shift, spare + 1)}
            shift = spare if at >= len(old) - same_ending else max(likeness, key=likeness.__getitem__)
        yield at, at + shift


def _likeness(old: Move, new: Move) -> tuple[bool, ...]:
    """Return a sort key that is higher for more similar moves."""
    same_player = isinstance(old, PlayerMove) and isinstance(new, PlayerMove) and old.player == new.player
    return old == new, type(old) is type(new), same_player
