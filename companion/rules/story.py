"""The log in plain sentences."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from companion.rules.amending import Version, versions
from companion.rules.log import Amend, Redo, SetupChange, Undo
from companion.rules.moves import Move
from companion.rules.replay import Replay, Step
from companion.rules.seating import Seats
from companion.rules.table import Table
from companion.rules.timeline import as_shown, timeline


@dataclass(frozen=True)
class Told:
    number: int
    part: int
    text: str
    flags: tuple[str, ...] = ()
    correction: str = ""
    struck: bool = False
    # The move that `text` describes, so that a page can draw it.
    move: Move | None = field(default=None, compare=False)
    # The id of its `Version`, if it can be amended.
    line: tuple[int, int] | None = field(default=None, compare=False)

    @property
    def noted(self) -> bool:
        return bool(self.flags or self.correction)


def title(game: Replay[Table], number: int) -> str:
    """Names an entry in a few words: "Ronan's Coin"."""
    match entry := game.log.entry(number):
        case Undo():
            return "An undo"
        case Redo():
            return "A redo"
        case SetupChange():
            return "A change of set-up"
        case Amend():
            return "A correction"
        case _:
            # An undone move's seat may since have been taken away, or given to someone else.
            still_seated = number in game.log.standing or number in game.log.undone[-1:]
            return entry.title((game if still_seated else game.at(number)).table.setup.names)


def latest(game: Replay[Table]) -> str:
    """What the last entry did."""
    log = game.log
    if not log.entries:
        return ""
    if isinstance(log.entries[-1], Undo):
        return _undone(game)
    entry = log.entry(log.standing[-1])
    if isinstance(entry, Move) and entry.main:
        return game.before(len(game.steps) - 1).tell(entry.main)
    return f"{title(game, log.standing[-1])} was recorded. {changed_ending(game)}".rstrip()


def changed_ending(game: Replay[Table]) -> str:
    """Says so if the last entry is a correction that reopened or ended the game."""
    if not (game.version and isinstance(game.log.entries[-1], Amend)):
        return ""
    if game.at(game.version - 1).table.over == (table := as_shown(game)).over:
        return ""
    if table.over:
        return f"With it, the game ended with round {table.round}."
    return f"With it, the game is no longer over, and goes on in round {table.round}."


def _undone(game: Replay[Table]) -> str:
    number = game.log.undone[-1]
    match entry := game.log.entry(number):
        case Amend():
            corrected = title(game, entry.target)
            return f"{corrected} is as it was before: its correction was undone."
        case Seats() if not entry.new:
            return f"This was undone: {game.table.tell(entry)}"
        case Move() if game.table.replaced_by(entry):
            return f"{title(game, number)} is as it was before: its replacement was undone."
    return f"{title(game, number)} was undone."


def by_round(game: Replay[Table]) -> dict[int, list[Told]]:
    """Every standing move, and every struck one where it stood. A turn that a stop left untaken is no move."""
    flags = defaultdict(list)
    for flag in game.breaches:
        flags[flag.number, flag.part].append(flag.objection.text)
    rounds: dict[int, list[Told]] = defaultdict(list)
    table, steps, when = game.before(0), enumerate(game.steps), timeline(game)
    for number, lines in versions(game.log).items():
        batched, part = sum(line.id[0] == number for line in lines) > 1, 0
        for line in lines:
            if not line.move:
                round = min(table.round, when.last) if game.table.over else table.round
                rounds[round].append(_struck(table, number, part, line, batched))
                continue
            index, step = next(steps)
            told, round = _played(table, step, line, batched), when.rounds[index]
            if earlier := table.replaced_by(line.move):
                rounds[round] = [_superseded(each) if each.move is earlier else each for each in rounds[round]]
            if index in when.played_on and not step.objections:
                flags[number, part].append(f"The game ended with round {step.round}.")
            if index not in when.untaken:
                rounds[round].append(replace(told, flags=tuple(flags[number, part])))
            table, part = step.table, part + 1
    return dict(sorted(rounds.items()))


def _played(table: Table, step: Step[Table], line: Version, batched: bool) -> Told:
    put_in = line.id[0] != step.number
    was = None if put_in or line.first == step.move else line.first
    note = "Put in later." if put_in else f"Corrected from: {table.tell(was, batched)}" if was else ""
    id = None if isinstance(step.move, Seats) else line.id
    text = table.tell(step.move, batched and not put_in)
    return Told(step.number, step.part, text, (), note, move=step.move, line=id)


def _struck(table: Table, number: int, part: int, line: Version, batched: bool) -> Told:
    note = "Struck out." if line.id[0] == number else "Put in later, then struck out."
    return Told(number, part, table.tell(line.first, batched), (), note, struck=True, move=line.first, line=line.id)


def _superseded(told: Told) -> Told:
    return replace(told, correction=f"{told.correction} Replaced later in the round.".lstrip(), struck=True)
