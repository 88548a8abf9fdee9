"""The append-only log, and which of its entries are in effect after undos, redos and amendments."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from companion.rules.moves import Move
from companion.rules.seating import Player, Seats
from companion.rules.table import Setup


@dataclass(frozen=True)
class SetupChange:
    """New values for some fields of the set-up, in force from the start of the game."""

    changes: Mapping[str, Any]
    # The game's corrected date, as ISO 8601. It is no part of the set-up, since a rematch does not take it over.
    created: str | None = None


@dataclass(frozen=True)
class Amend:
    """Replaces the move of entry number `target`, or strikes it out if `move` is None."""

    target: int
    move: Move | None


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


Entry = Move | SetupChange | Amend | Undo | Redo


class NothingToActOn(ValueError):
    """Entry `number` is an undo, redo or amendment with no valid target."""

    def __init__(self, number: int, reason: str) -> None:
        super().__init__(reason)
        self.number = number


class Standing(NamedTuple):
    """A recorded move that has not been undone. `move` is its amended form, or None if it was struck out."""

    number: int
    original: Move
    move: Move | None


@dataclass(frozen=True)
class Log:
    entries: tuple[Entry, ...] = ()
    # These are stacks of entry numbers, counted from 1. Undo moves the last of `standing`, the entries in effect, to
    # `undone`. Redo moves it back.
    standing: tuple[int, ...] = ()
    undone: tuple[int, ...] = ()

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def plus(self, added: Iterable[Entry]) -> "Log":
        """Return the log with the entries appended, or raise `NothingToActOn`."""
        entries, standing, undone = list(self.entries), list(self.standing), list(self.undone)
        for number, entry in enumerate(added, len(entries) + 1):
            if isinstance(entry, Undo):
                if not standing:
                    raise NothingToActOn(number, "There is nothing to undo.")
                undone.append(standing.pop())
            elif isinstance(entry, Redo):
                if not undone:
                    raise NothingToActOn(number, "There is nothing to redo.")
                standing.append(undone.pop())
            else:
                if isinstance(entry, Amend):
                    _check_target(entry.target, entries, standing)
                standing.append(number)
                undone.clear()
            entries.append(entry)
        return Log(tuple(entries), tuple(standing), tuple(undone))

    def setup(self, start: Setup) -> Setup:
        """Return the starting set-up with every correction applied and every newcomer added."""
        changes: dict[str, Any] = {}
        players = start.players
        for entry in map(self.entry, self.standing):
            players = players_after(entry, players)
            if isinstance(entry, SetupChange):
                changes.update(entry.changes)
        return replace(start, **{**changes, "players": players, "late": len(players) - len(start.players)})

    @property
    def corrected_date(self) -> str | None:
        changes = (entry for entry in map(self.entry, reversed(self.standing)) if isinstance(entry, SetupChange))
        return next((change.created for change in changes if change.created), None)

    @property
    def setup_changed(self) -> bool:
        return any(isinstance(self.entry(number), SetupChange) for number in self.standing)

    def moves(self) -> list[Standing]:
        """Return the moves that have not been undone, with their amendments applied."""
        moves: dict[int, Standing] = {}
        for number in self.standing:
            entry = self.entry(number)
            if isinstance(entry, Amend):
                moves[entry.target] = moves[entry.target]._replace(move=entry.move)
            elif isinstance(entry, Move):
                moves[number] = Standing(number, entry, entry)
        return list(moves.values())


def moves_in(entry: Entry) -> tuple[Move, ...]:
    """Return the single moves in a move, a batch or an amendment. Other entries have none."""
    move = entry.move if isinstance(entry, Amend) else entry
    return move.parts if isinstance(move, Move) else ()


def players_after(entry: Entry, players: tuple[Player, ...]) -> tuple[Player, ...]:
    """Return the list of players once the entry has corrected it or added newcomers."""
    if isinstance(entry, SetupChange):
        return tuple(entry.changes.get("players", players))
    return players + entry.new if isinstance(entry, Seats) else players


def _check_target(target: int, entries: list[Entry], standing: list[int]) -> None:
    if not 1 <= target <= len(entries):
        reason = f"There is no move {target} to amend."
    elif not isinstance(entries[target - 1], Move):
        reason = f"Entry {target} is not a move, so it cannot be amended."
    elif isinstance(entries[target - 1], Seats):
        reason = f"Entry {target} is a change of seats, so it cannot be amended."
    elif target not in standing:
        reason = f"Move {target} was undone, so it cannot be amended."
    else:
        return
    raise NothingToActOn(len(entries) + 1, reason)
