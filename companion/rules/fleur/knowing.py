"""Which tallies the app really knows: those that were tracked all along, or counted since the last play."""

from collections.abc import Iterator

from companion.rules.fleur.moves import Adjust, BeginRound, Placement, Skip
from companion.rules.fleur.rulebook import TALLIES
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.log import SetupChange
from companion.rules.moves import EndRound
from companion.rules.replay import Replay, Step

# The tallies that a table keeps up to date during play, by its mode.
TRACKED = {"helpers": TALLIES, "track": ("friendship",), "score": ()}
Known = tuple[frozenset[str], ...]


def known_tallies(game: Replay[FleurTable]) -> Known:
    """For each seat."""
    *_, now = known_at_each_step(game)
    return now


def known_at_each_step(game: Replay[FleurTable]) -> Iterator[Known]:
    """At the start, and then after each step."""
    assert isinstance(game.start, FleurSetup)
    entries = ((number, game.log.entry(number)) for number in game.log.standing)
    switches = [
        (n, each.changes["mode"]) for n, each in entries if isinstance(each, SetupChange) and "mode" in each.changes
    ]
    mode, shown = game.start.mode, frozenset(TRACKED[game.table.setup.mode])
    known: Known = (shown,) * len(game.table.seats)
    yield known
    if mode == "helpers" and not switches:
        yield from (known for _ in game.steps)
        return
    for index, step in enumerate(game.steps):
        while switches and switches[0][0] < step.number:
            mode = switches.pop(0)[1]
        if isinstance(step.move, Adjust) and not step.move.add:
            counted = frozenset(tally for tally, _ in step.move.values)
            known = tuple(own | counted if seat == step.move.player else own for seat, own in enumerate(known))
        elif _is_play(game.before(index), step):
            kept = shown.intersection(TRACKED[mode])
            known = tuple(own & kept if seat in step.table.order else own for seat, own in enumerate(known))
        yield known


def _is_play(before: FleurTable, step: Step[FleurTable]) -> bool:
    """Whether the step shows that the game went on, and so that a tally nobody tracked may have changed."""
    match step.move:
        case Adjust(values=values):
            return before.ending is None and any(number for _, number in values)
        case EndRound():
            return not step.table.over
        case move:
            return isinstance(move, Placement | BeginRound) and not isinstance(move, Skip)
