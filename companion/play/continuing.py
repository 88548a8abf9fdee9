"""A score sheet that began at a table, as the continuation of that table's log."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from companion.formats.entries import check_every_entry, check_room, check_seats, weight
from companion.formats.limits import Refusal
from companion.play.game import Game, entry_row
from companion.rules.log import Amend, Entry, Log, NothingToActOn, Redo, SetupChange, Undo
from companion.rules.moves import Move
from companion.rules.seating import Seats
from companion.rules.table import Table
from companion.store.database import now
from companion.store.tokens import new_token

# Gives the entries that a table records for one of the pad's moves. The move itself is the last.
Adapt = Callable[[Move, Table], Sequence[Entry]]


class Handover(NamedTuple):
    """Where a sheet left its table."""

    sheet_id: str
    version: int
    # None for a sheet of version 1.
    tag: str | None
    # How the keys begin of the taps that the phone had sent, or might have, with no answer.
    withdrawn: tuple[str, ...]
    # The sheet's first entries stand for the table's game so far. Each is given the table's number for it, if any.
    inherited: Sequence[int | None]
    # One for each of the sheet's own entries, which follow.
    keys: Sequence[str]


def continued(game: Game[Table], handover: Handover, sheet: Log, adapt: Adapt) -> Game[Table] | None:
    """The game up to the hand-over and then the sheet's own entries, unstored. None if its log has no such point."""
    if handover.version > game.version or handover.tag not in (None, game.tag_at(handover.version)):
        return None
    start, seen = game.up_to(handover.version + landed(game, handover)), game.replay.at(handover.version)
    if (taking_back := _back_to(seen.log, start.replay.log)) is None:
        return None
    added = [(entry, f"{handover.sheet_id}-back-{at}") for at, entry in enumerate(taking_back)]
    added += _own_entries(handover, sheet, seen.table, start.version + len(added), adapt)
    return _with_entries(start, added).with_row(id=new_token(), watch=new_token())


def landed(game: Game[Table], handover: Handover) -> int:
    """How many of the phone's unanswered taps the game holds after the hand-over."""
    later = game.log[handover.version :]
    return len(list(takewhile(lambda row: (row.key or "").startswith(handover.withdrawn), later)))


def _back_to(wanted: Log, log: Log) -> list[Entry] | None:
    """The undos and redos that leave the same moves standing as in `wanted`, if any can."""
    pairs = zip(wanted.standing, log.standing, strict=False)
    common = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    if common == len(wanted.standing):
        return [Undo()] * (len(log.standing) - common)
    missing = wanted.standing[common:]
    restorable = common == len(log.standing) and log.undone[::-1][: len(missing)] == missing
    return [Redo()] * len(missing) if restorable else None


class _Recorded(NamedTuple):
    """One of the sheet's entries as the table has it: how many entries it became, and the table after them."""

    length: int
    table: Table


def _own_entries(
    handover: Handover, sheet: Log, table: Table, version: int, adapt: Adapt
) -> Iterator[tuple[Entry, str]]:
    """Each entry to record after that version, with its key. It follows the table move by move, to replay only once."""
    numbers = list(handover.inherited)
    standing, undone = [_Recorded(0, table)], list[_Recorded]()
    for entry, key in zip(sheet.entries[len(numbers) :], handover.keys, strict=True):
        if isinstance(entry, Undo | Redo):
            source, target = (standing, undone) if isinstance(entry, Undo) else (undone, standing)
            if not (source and source[-1].length):
                raise Refusal("A sheet cannot undo what its table holds.")
            target.append(source.pop())
            entries: Sequence[Entry] = [entry] * target[-1].length
        else:
            table = standing[-1].table
            check_seats(entry, table.setup.players)
            if isinstance(entry, Seats) and entry.new:
                raise Refusal("New players join at the table, and not on its sheet.")
            entries = adapt(entry, table) if isinstance(entry, Move) else [_renumbered(entry, numbers)]
            standing.append(_Recorded(len(entries), _after(table, entries)))
            undone.clear()
        version += len(entries)
        numbers.append(version)
        yield from ((each, f"{key}.{at}") for at, each in enumerate(entries))


def _renumbered(entry: Entry, numbers: Sequence[int | None]) -> Entry:
    if not isinstance(entry, Amend):
        return entry
    if (target := numbers[entry.target - 1]) is None:
        raise Refusal("A sheet cannot correct what its table holds.")
    return replace(entry, target=target)


def _after(table: Table, entries: Sequence[Entry]) -> Table:
    for entry in entries:
        if isinstance(entry, SetupChange):
            table = replace(table, setup=replace(table.setup, **entry.changes))
        for move in entry.parts if isinstance(entry, Move) else ():
            table = table.after(move)
    return table


def _with_entries(game: Game[Table], added: Sequence[tuple[Entry, str]]) -> Game[Table]:
    """Objections become flags, as in a file."""
    entries, size, when = [entry for entry, _ in added], game.size, now()
    for entry in entries:
        check_room(size, entry)
        size += weight(entry)
    check_every_entry(game.replay.start, (*game.replay.log.entries, *entries))
    rows = [entry_row(entry, game.replay.start.game, key, when) for entry, key in added]
    try:
        return game.with_entries(entries, rows, when)
    except NothingToActOn as error:
        raise Refusal(str(error)) from None
