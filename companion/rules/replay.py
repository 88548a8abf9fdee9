"""Replay a log from its set-up. Every screen, printout and export is built from a replay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, NamedTuple, TypeVar, cast

from companion.rules.log import Entry, Log, SetupChange
from companion.rules.moves import Move, PlayerMove
from companion.rules.seating import Seats
from companion.rules.table import Objection, Setup, Table

T = TypeVar("T", bound=Table)
T_co = TypeVar("T_co", bound=Table, covariant=True)


class Step(NamedTuple, Generic[T_co]):
    """One single move, and the table after it. The moves of a batch share `number` and differ in `part`."""

    number: int
    part: int
    round: int
    move: Move
    objections: tuple[Objection, ...]
    table: T_co


class Flag(NamedTuple):
    """An objection to a move that was recorded anyway."""

    number: int
    part: int
    objection: Objection


@dataclass(frozen=True)
class Replay(Generic[T_co]):
    """A game's starting set-up and log, each step of play, and the table at the end."""

    start: Setup
    log: Log
    steps: tuple[Step[T_co], ...]
    table: T_co

    @property
    def version(self) -> int:
        return len(self.log.entries)

    @cached_property
    def flags(self) -> tuple[Flag, ...]:
        """The objections to recorded moves that still apply."""
        return tuple(
            Flag(step.number, step.part, objection)
            for step in self.steps
            if step.objections
            for objection in step.objections
            if self.table.still_applies(objection, step.move, step.round)
        )

    @property
    def breaches(self) -> tuple[Flag, ...]:
        """The flags for broken rules. Pages and printouts show only these."""
        return tuple(flag for flag in self.flags if flag.objection.breaks_a_rule)

    def plus(self, entries: Sequence[Entry]) -> "Replay[T_co]":
        """Return the replay with the entries appended. Plain moves are played without starting again."""
        log = self.log.plus(entries)
        moves = [entry for entry in entries if isinstance(entry, Move)]
        # A newcomer has a seat from the start, since an amendment may put a move of theirs anywhere.
        if len(moves) < len(entries) or any(isinstance(move, Seats) and move.new for move in moves):
            return _from_the_start(self.start, log)
        steps, table = _play(self.table, enumerate(moves, self.version + 1))
        return Replay(self.start, log, self.steps + steps, table)

    def before(self, index: int) -> T_co:
        """Return the table just before the step with that index."""
        return self.steps[index - 1].table if index else cast(T_co, self.table.setup.start())

    def at(self, version: int) -> "Replay[T_co]":
        """Return the game as it was after its first `version` entries."""
        return self if version >= self.version else replay(self.start, self.log.entries[: max(version, 0)])


def replay(start: Setup, entries: Iterable[Entry] = ()) -> Replay[Any]:
    """Play the entries from a starting set-up. A move that breaks a rule is played, and flagged."""
    return _from_the_start(start, Log().plus(entries))


def _from_the_start(start: Setup, log: Log) -> Replay[Any]:
    moves = {number: move for number, _, move in log.moves() if move}
    changes = {number: entry for number in log.standing if isinstance(entry := log.entry(number), SetupChange)}
    setup = log.setup(start)
    all_seats = frozenset(range(len(setup.players)))
    table = replace(setup.start(), yet_to_play=all_seats).after_setup_change(vars(start))
    in_order = sorted((moves | changes).items())
    steps, table = _play(table, in_order)
    return Replay(start, log, steps, table)


def _play(table: T, entries: Iterable[tuple[int, Move | SetupChange]]) -> tuple[tuple[Step[T], ...], T]:
    """Play numbered entries on a table. Return the steps and the last table."""
    steps = []
    for number, entry in entries:
        if isinstance(entry, SetupChange):
            table = table.after_setup_change(entry.changes)
            continue
        for part, move in enumerate(entry.parts):
            before, table = table, table.after(move)
            if isinstance(move, PlayerMove) and move.player in table.yet_to_play and move.shows_participation:
                table = replace(table, yet_to_play=table.yet_to_play - {move.player})
            steps.append(Step(number, part, before.round_of(move), move, before.objections(move), table))
    return tuple(steps), table
