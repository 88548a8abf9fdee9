"""The log in plain sentences."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from companion.rules.log import Amend, Redo, SetupChange, Undo
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.table import Table


@dataclass(frozen=True)
class Told:
    number: int
    part: int
    text: str
    flags: tuple[str, ...] = ()
    correction: str = ""
    struck: bool = False
    # What `text` and `correction` are about, for drawing them. A struck line may tell several moves.
    moves: tuple[Move, ...] = field(default=(), compare=False)
    replaced: tuple[Move, ...] = field(default=(), compare=False)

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
            return entry.title(game.table.setup.names)


def latest(game: Replay[Table]) -> str:
    """What the last entry did."""
    log = game.log
    if not log.entries:
        return ""
    if isinstance(log.entries[-1], Undo):
        return f"{title(game, log.undone[-1])} was undone."
    entry = log.entry(log.standing[-1])
    if isinstance(entry, Move) and len(entry.parts) == 1:
        return entry.told(game.table.setup.names)
    return f"{title(game, log.standing[-1])} was recorded."


def by_round(game: Replay[Table]) -> dict[int, list[Told]]:
    """Every standing move, and every struck one where it stood."""
    names = game.table.setup.names
    flags = defaultdict(list)
    for flag in game.flags:
        flags[flag.number, flag.part].append(flag.objection.text)
    rounds: dict[int, list[Told]] = defaultdict(list)
    steps = iter(game.steps)
    round = 1
    for number, original, move in game.log.moves():
        if move is None:
            rounds[round].append(_struck(number, original.parts, names))
            continue
        unmatched = list(original.parts)
        new = set()
        for part, played in enumerate(move.parts):
            if played in unmatched:
                unmatched.remove(played)
            else:
                new.add(part)
        was = " ".join(gone.told(names) for gone in unmatched)
        for part, played in enumerate(move.parts):
            step = next(steps)
            note = "" if part not in new else f"Corrected from: {was}" if was else "Put in later."
            told = Told(number, part, played.told(names), tuple(flags[number, part]), note, moves=(played,))
            rounds[step.round].append(replace(told, replaced=tuple(unmatched)) if note else told)
            if unmatched and not new and part == 0:
                rounds[step.round].insert(-1, _struck(number, unmatched, names))
            round = step.table.round
    return dict(rounds)


def _struck(number: int, moves: Sequence[Move], names: Sequence[str]) -> Told:
    text = " ".join(move.told(names) for move in moves)
    return Told(number, 0, text, (), "Struck out.", struck=True, moves=tuple(moves))
