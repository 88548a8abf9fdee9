"""The log in plain sentences."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from companion.rules.amending import LineHistory, versions
from companion.rules.log import Amend, Redo, SetupChange, Undo
from companion.rules.moves import Move
from companion.rules.replay import Replay, Step
from companion.rules.seating import Seats
from companion.rules.table import Table
from companion.rules.timeline import displayed_table, timeline


@dataclass(frozen=True)
class LogLine:
    """One line of the log as players read it, with its flags and a note of any correction."""

    number: int
    part: int
    text: str
    flags: tuple[str, ...] = ()
    correction: str = ""
    struck: bool = False
    # The move that `text` describes, so that a page can draw it.
    move: Move | None = field(default=None, compare=False)
    # The id of the line's `LineHistory`, or None if it cannot be amended.
    line: tuple[int, int] | None = field(default=None, compare=False)

    @property
    def noted(self) -> bool:
        """Whether the line has a flag or a correction."""
        return bool(self.flags or self.correction)


def title(game: Replay[Table], number: int) -> str:
    """Name an entry in a few words, such as "Ronan's Coin"."""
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
    """Describe what the last entry did."""
    log = game.log
    if not log.entries:
        return ""
    if isinstance(log.entries[-1], Undo):
        return _describe_undo(game)
    entry = log.entry(log.standing[-1])
    if isinstance(entry, Move) and entry.main:
        return game.before(len(game.steps) - 1).describe(entry.main)
    return f"{title(game, log.standing[-1])} was recorded. {changed_ending(game)}".rstrip()


def changed_ending(game: Replay[Table]) -> str:
    """Return a sentence if the last entry is a correction that reopened or ended the game, and otherwise ""."""
    if not (game.version and isinstance(game.log.entries[-1], Amend)):
        return ""
    table = displayed_table(game)
    was_over = game.at(game.version - 1).table.over
    if was_over == table.over:
        return ""
    if table.over:
        return f"With it, the game ended with round {table.round}."
    return f"With it, the game is no longer over, and goes on in round {table.round}."


def _describe_undo(game: Replay[Table]) -> str:
    number = game.log.undone[-1]
    match entry := game.log.entry(number):
        case Amend():
            corrected = title(game, entry.target)
            return f"{corrected} is as it was before: its correction was undone."
        case Seats() if not entry.new:
            return f"This was undone: {game.table.describe(entry)}"
        case Move() if game.table.replaced_by(entry):
            return f"{title(game, number)} is as it was before: its replacement was undone."
    return f"{title(game, number)} was undone."


def by_round(game: Replay[Table]) -> dict[int, list[LogLine]]:
    """Return the log's lines for each round, including moves that were struck out.

    Skips that only fill the rest of a round in which the game was stopped are left out.
    """
    flags = defaultdict(list)
    for flag in game.breaches:
        flags[flag.number, flag.part].append(flag.objection.text)
    rounds: dict[int, list[LogLine]] = defaultdict(list)
    table = game.before(0)
    steps = enumerate(game.steps)
    when = timeline(game)
    for number, lines in versions(game.log).items():
        batched = sum(line.id[0] == number for line in lines) > 1
        part = 0
        for line in lines:
            if not line.move:
                round = min(table.round, when.last) if game.table.over else table.round
                rounds[round].append(_struck_line(table, number, part, line, batched))
                continue
            index, step = next(steps)
            round = when.rounds[index]
            if earlier := table.replaced_by(line.move):
                rounds[round] = [_superseded(each) if each.move is earlier else each for each in rounds[round]]
            if index in when.played_on and not step.objections:
                flags[number, part].append(f"The game ended with round {step.round}.")
            if index not in when.untaken:
                told = _played_line(table, step, line, batched)
                rounds[round].append(replace(told, flags=tuple(flags[number, part])))
            table = step.table
            part += 1
    return dict(sorted(rounds.items()))


def _played_line(table: Table, step: Step[Table], line: LineHistory, batched: bool) -> LogLine:
    inserted = line.id[0] != step.number
    if inserted:
        note = "Put in later."
    elif line.first != step.move:
        note = f"Corrected from: {table.describe(line.first, batched)}"
    else:
        note = ""
    id = None if isinstance(step.move, Seats) else line.id
    text = table.describe(step.move, batched and not inserted)
    return LogLine(step.number, step.part, text, correction=note, move=step.move, line=id)


def _struck_line(table: Table, number: int, part: int, line: LineHistory, batched: bool) -> LogLine:
    note = "Struck out." if line.id[0] == number else "Put in later, then struck out."
    text = table.describe(line.first, batched)
    return LogLine(number, part, text, correction=note, struck=True, move=line.first, line=line.id)


def _superseded(told: LogLine) -> LogLine:
    return replace(told, correction=f"{told.correction} Replaced later in the round.".lstrip(), struck=True)
