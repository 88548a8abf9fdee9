"""A set-up and a log, played through. Every screen, printout and export starts here."""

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
    """One move as it was played. The moves of a batch share an entry number."""

    number: int
    part: int
    round: int
    move: Move
    objections: tuple[Objection, ...]
    table: T_co


class Flag(NamedTuple):
    number: int
    part: int
    objection: Objection


@dataclass(frozen=True)
class Replay(Generic[T_co]):
    start: Setup
    log: Log
    steps: tuple[Step[T_co], ...]
    table: T_co

    @property
    def version(self) -> int:
        return len(self.log.entries)

    @cached_property
    def flags(self) -> tuple[Flag, ...]:
        return tuple(
            Flag(step.number, step.part, objection)
            for step in self.steps
            if step.objections
            for objection in step.objections
            if self.table.upholds(objection, step.move, step.round)
        )

    @property
    def breaches(self) -> tuple[Flag, ...]:
        """The flags that pages and paper show."""
        return tuple(flag for flag in self.flags if flag.objection.breaks_a_rule)

    def plus(self, entries: Sequence[Entry]) -> "Replay[T_co]":
        log = self.log.plus(entries)
        moves = [entry for entry in entries if isinstance(entry, Move)]
        # A newcomer has a seat from the start, since an amendment may put a move of theirs anywhere.
        if len(moves) < len(entries) or any(isinstance(move, Seats) and move.new for move in moves):
            return _from_the_start(self.start, log)
        steps, table = _play(self.table, enumerate(moves, self.version + 1))
        return Replay(self.start, log, self.steps + steps, table)

    def before(self, index: int) -> T_co:
        """The table that a step was played on."""
        return self.steps[index - 1].table if index else cast(T_co, self.table.setup.start())

    def at(self, version: int) -> "Replay[T_co]":
        """The game as it looked to someone who had seen that many entries."""
        return self if version >= self.version else replay(self.start, self.log.entries[: max(version, 0)])


def replay(start: Setup, entries: Iterable[Entry] = ()) -> Replay[Any]:
    return _from_the_start(start, Log().plus(entries))


def _from_the_start(start: Setup, log: Log) -> Replay[Any]:
    moves = {number: move for number, _, move in log.moves() if move}
    changes = {number: entry for number in log.standing if isinstance(entry := log.entry(number), SetupChange)}
    setup = log.setup(start)
    table = replace(setup.start(), unmoved=frozenset(range(len(setup.players)))).under(vars(start))
    return Replay(start, log, *_play(table, sorted((moves | changes).items())))


def _play(table: T, entries: Iterable[tuple[int, Move | SetupChange]]) -> tuple[tuple[Step[T], ...], T]:
    steps = []
    for number, whole in entries:
        if isinstance(whole, SetupChange):
            table = table.under(whole.changes)
            continue
        for part, move in enumerate(whole.parts):
            before, table = table, table.after(move)
            if isinstance(move, PlayerMove) and move.player in table.unmoved and move.taken:
                table = replace(table, unmoved=table.unmoved - {move.player})
            steps.append(Step(number, part, before.round_of(move), move, before.objections(move), table))
    return tuple(steps), table
