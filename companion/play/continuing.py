"""Continue a table's log with the entries of a score sheet that began at that table."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from companion.formats.entries import check_every_entry, check_room, check_seats, weight
from companion.formats.limits import UserError
from companion.play.game import Game, entry_row
from companion.rules.log import Amend, Entry, Log, NothingToActOn, Redo, SetupChange, Undo
from companion.rules.moves import Move
from companion.rules.seating import Seats
from companion.rules.table import Table
from companion.store.database import now
from companion.store.tokens import new_token

# A callback that returns the entries that a table records for one of the pad's moves, ending with the move itself.
Adapt = Callable[[Move, Table], Sequence[Entry]]


class Handover(NamedTuple):
    """The point at which a sheet took over from its table."""

    sheet_id: str
    version: int
    # The tag is None for a sheet of version 1.
    tag: str | None
    # The key prefixes of the taps that the phone may have sent without getting an answer.
    withdrawn: tuple[str, ...]
    # The sheet's first entries stand for the table's game so far. This holds the table's entry number for each, if it
    # has one.
    inherited: Sequence[int | None]
    # The key of each of the sheet's own entries, which follow the inherited ones.
    keys: Sequence[str]


def continued(game: Game[Table], handover: Handover, sheet: Log, adapt: Adapt) -> Game[Table] | None:
    """Return an unstored game: the table's log up to the hand-over, followed by the sheet's own entries.

    Any unanswered taps that reached the table are undone first. Return None if the table's log no longer has the
    hand-over point.
    """
    if handover.version > game.version or handover.tag not in (None, game.tag_at(handover.version)):
        return None
    start = game.up_to(handover.version + landed(game, handover))
    seen = game.replay.at(handover.version)
    taking_back = _back_to(seen.log, start.replay.log)
    if taking_back is None:
        return None
    added = [(entry, f"{handover.sheet_id}-back-{at}") for at, entry in enumerate(taking_back)]
    added += _own_entries(handover, sheet, seen.table, start.version + len(added), adapt)
    return _with_entries(start, added).with_row(id=new_token(), watch=new_token())


def landed(game: Game[Table], handover: Handover) -> int:
    """Count the phone's unanswered taps that the table recorded right after the hand-over."""
    later = game.log[handover.version :]
    own_taps = list(takewhile(lambda row: (row.key or "").startswith(handover.withdrawn), later))
    return len(own_taps)


def _back_to(wanted: Log, log: Log) -> list[Entry] | None:
    """Return the undos or redos that put the same entries in effect as in `wanted`, or None if none can."""
    pairs = zip(wanted.standing, log.standing, strict=False)
    common = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if common == len(wanted.standing):
        return [Undo()] * (len(log.standing) - common)
    missing = wanted.standing[common:]
    restorable = common == len(log.standing) and log.undone[::-1][: len(missing)] == missing
    return [Redo()] * len(missing) if restorable else None


class _Recorded(NamedTuple):
    """The number of table entries that one sheet entry became, and the table after them."""

    length: int
    table: Table


def _own_entries(
    handover: Handover, sheet: Log, table: Table, version: int, adapt: Adapt
) -> Iterator[tuple[Entry, str]]:
    """Yield the entries to record after `version` for the sheet's own entries, each with its key.

    The table is advanced move by move here, so that the game is replayed only once.
    """
    numbers = list(handover.inherited)
    standing, undone = [_Recorded(0, table)], list[_Recorded]()
    tables_before: dict[int, Table] = {}
    for entry, key in zip(sheet.entries[len(numbers) :], handover.keys, strict=True):
        if isinstance(entry, Undo | Redo):
            source, target = (standing, undone) if isinstance(entry, Undo) else (undone, standing)
            if not (source and source[-1].length):
                raise UserError("A sheet cannot undo what its table holds.")
            target.append(source.pop())
            entries: Sequence[Entry] = [entry] * target[-1].length
        else:
            table = standing[-1].table
            check_seats(entry, table.setup.players)
            tables_before[len(numbers) + 1] = table
            if isinstance(entry, Amend):
                entries = [_amendment(entry, numbers, tables_before.get(entry.target), adapt)]
            else:
                entries = adapt(entry, table) if isinstance(entry, Move) else [entry]
            standing.append(_Recorded(len(entries), _after(table, entries)))
            undone.clear()
        version += len(entries)
        numbers.append(version)
        yield from ((each, f"{key}.{at}") for at, each in enumerate(entries))


def _amendment(entry: Amend, numbers: Sequence[int | None], before_target: Table | None, adapt: Adapt) -> Amend:
    """Point an amendment at the table's number for its target.

    It keeps what the table added to that target, such as the skipped turns that close a round.
    """
    if (target := numbers[entry.target - 1]) is None:
        raise UserError("A sheet cannot correct what its table holds.")
    move = adapt(entry.move, before_target)[-1] if entry.move and before_target else entry.move
    assert move is None or isinstance(move, Move)
    return Amend(target, move)


def _after(table: Table, entries: Sequence[Entry]) -> Table:
    for entry in entries:
        if isinstance(entry, SetupChange):
            table = replace(table, setup=replace(table.setup, **entry.changes))
        if isinstance(entry, Seats) and entry.new:
            table = table.with_newcomers(entry.new)
        for move in entry.parts if isinstance(entry, Move) else ():
            table = table.after(move)
    return table


def _with_entries(game: Game[Table], added: Sequence[tuple[Entry, str]]) -> Game[Table]:
    """Return the game with the keyed entries appended. Objections become flags, as they do in a file."""
    entries = [entry for entry, _ in added]
    size = game.size
    when = now()
    for entry in entries:
        check_room(size, entry)
        size += weight(entry)
    check_every_entry(game.replay.start, (*game.replay.log.entries, *entries))
    rows = [entry_row(entry, game.replay.start.game, key, when) for entry, key in added]
    try:
        return game.with_entries(entries, rows, when)
    except NothingToActOn as error:
        raise UserError(str(error)) from None
