"""A table as a score sheet, which knows only the Friendship track, and a sheet's moves as a table's."""

from collections import Counter
from collections.abc import Iterator

from companion.formats.jsontext import Json
from companion.rules.fleur.counting import known_figures, recorded_friends, unrecorded_turns
from companion.rules.fleur.moves import Adjust, BeginRound, Event, Invite, as_played
from companion.rules.fleur.rulebook import SOURCES, Tallies
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Entry, SetupChange
from companion.rules.moves import Batch, EndRound, Finish, Move
from companion.rules.replay import Replay
from companion.rules.timeline import timeline
from companion.web.fleur.forms import stored_gain


def on_sheet(game: Replay[FleurTable], settled: bool) -> Json:
    table = game.table
    known = known_figures(game) if table.over or table.leavers else []
    # Tallies go out of date as soon as the pad is played on, so only those that can no longer change come along.
    final = table.took_part if table.over else table.leavers
    count = None
    if settled:
        pairs = zip(table.seats, table.friends, strict=True)
        count = [seat.tallies._asdict() | {"friends": friends} for seat, friends in pairs]
    rounds = _rounds(game)
    return {
        "rounds": rounds,
        "unlisted": _unlisted_friends(game, rounds),
        "ending": table.ending if table.over else None,
        "count": count,
        "offered": {f"{tally}_{seat}": figure for seat in final for tally, figure in known[seat].items()},
        "points": table.totals if settled else [seat.tallies.friendship for seat in table.seats],
    }


def _rounds(game: Replay[FleurTable]) -> list[Json]:
    table, told = game.table, timeline(game)
    played = table.up_to(told.last).round
    rounds: list[Json] = [{"first": table.first, "order": table.order, "moves": []} for _ in range(played)]
    for index, (step, number) in enumerate(zip(game.steps, told.rounds, strict=True)):
        round, move = rounds[min(number, len(rounds)) - 1], step.move
        if isinstance(move, EndRound | Finish) and number == step.round:
            round |= {"first": game.before(index).first, "order": step.table.order}
        elif isinstance(move, Adjust | Event | Invite):
            before, after = (each.seats[move.player].tallies.friendship for each in (game.before(index), step.table))
            round["moves"] += [{"player": move.player, **gain} for gain in _gain(move, before, after)]
    rounds[-1] |= {"order": table.order, "heir": table.seating.heir}
    return rounds


def _unlisted_friends(game: Replay[FleurTable], rounds: list[Json]) -> list[int]:
    """Each seat's recorded Garden Friends that are no move of the sheet: those recounted, or with no Friendship."""
    listed = Counter(move["player"] for round in rounds for move in round["moves"] if move.get("source") == "friend")
    return [recorded - listed[seat] for seat, recorded in enumerate(recorded_friends(game))]


def _gain(move: Move, before: int, after: int) -> Iterator[Json]:
    """What the move did to the track or, for a roll, its face."""
    change = {"add": {"friendship": after - before}}
    match as_played(move):
        case Event(gain=gain):
            yield stored_gain("event", gain)
        case Invite(friend=friend) if Tallies(friendship=after - before) in SOURCES["friend"]:
            yield change | {"source": "friend", "name": friend.name or None}
        case Adjust(add=add) if after != before:
            yield change | {"name": None if add else f"Recount to {after}"}


def from_sheet(move: Move, table: FleurTable) -> Iterator[Entry]:
    """A table of Helpers goes over to quick tracking, unless the sheet only ends its game."""
    if table.setup.mode == "helpers" and (isinstance(move, Adjust) or (move == EndRound() and not table.goal_reached)):
        yield SetupChange({"mode": "track"})
    if isinstance(move.parts[-1], EndRound | Finish) and (skips := unrecorded_turns(table)):
        yield Batch((*skips, *move.parts))
    else:
        yield Batch((BeginRound(), move)) if table.reopened and isinstance(move, Adjust) else move
