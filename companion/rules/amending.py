"""Following each move of an entry through its amendments, which store only how the whole entry came out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.rules.log import Amend, Log, moves_in
from companion.rules.moves import Move, PlayerMove, as_one


class Version(NamedTuple):
    """One line of the log: a move as it was first given, and as it stands (None if struck out)."""

    # The entry that brought it, and its place there. Later amendments do not change this.
    id: tuple[int, int]
    first: Move
    move: Move | None


def versions(log: Log) -> dict[int, list[Version]]:
    """The lines of every standing move, by entry number."""
    lines: dict[int, list[Version]] = {}
    for number in log.standing:
        entry = log.entry(number)
        if isinstance(entry, Amend):
            lines[entry.target] = _amended(lines[entry.target], moves_in(entry), number)
        elif isinstance(entry, Move):
            lines[number] = [Version((number, at), move, move) for at, move in enumerate(entry.parts)]
    return lines


def amendment(number: int, lines: Sequence[Version], at: int, moves: Sequence[Move | None]) -> Amend | None:
    """Puts `moves` in the place of one line, and leaves the entry's other lines as they are."""
    old = [line.move for line in lines]
    before, after = ([move for move in each if move] for each in (old, [*old[:at], *moves, *old[at + 1 :]]))
    return None if before == after else Amend(number, as_one(after))


def _amended(lines: list[Version], new: Sequence[Move], number: int) -> list[Version]:
    old, new = [line.move for line in lines if line.move], list(new)
    place = 0
    for at, line in enumerate(lines):
        if not line.move and new[place : place + 1] == [line.first] and new[:place] + new[place + 1 :] == old:
            return [*lines[:at], line._replace(move=line.first), *lines[at + 1 :]]
        place += bool(line.move)
    became = dict(_matches(old, new))
    put_in = [Version((number, at), move, move) for at, move in enumerate(new)]
    result, place, done = [], 0, 0
    for line in lines:
        if not line.move:
            result.append(line)
            continue
        if (to := became.get(place)) is None:
            result.append(line._replace(move=None))
        else:
            result += [*put_in[done:to], line._replace(move=new[to])]
            done = to + 1
        place += 1
    return result + put_in[done:]


def _matches(old: Sequence[Move], new: Sequence[Move]) -> Iterator[tuple[int, int]]:
    """Which new move each old one became, in order: the unchanged ends first, then the most alike."""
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
    same_player = isinstance(old, PlayerMove) and isinstance(new, PlayerMove) and old.player == new.player
    return old == new, type(old) is type(new), same_player
