"""A table in the entries that the score pad replays, and a sheet's moves as a table's. The pad has no Helpers."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from companion.formats.entries import write_entry
from companion.formats.jsontext import Json
from companion.rules.fleur.counting import confirmed, known_figures, recorded_friends, unrecorded_turns
from companion.rules.fleur.moves import Adjust, BeginRound, Event, Invite, Placement
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Entry, SetupChange
from companion.rules.moves import Batch, EndRound, Finish, Move, as_one
from companion.rules.replay import Replay


def on_sheet(game: Replay[FleurTable], settled: bool) -> Json:
    table = game.table
    known = known_figures(game) if table.over or table.leavers else []
    # Tallies go out of date as soon as the pad is played on, so only those that can no longer change are offered.
    final = table.took_part if table.over else table.leavers
    entries = list(_entries(game))
    placed = table.setup.mode == "helpers" or any(isinstance(step.move, Placement) for step in game.steps)
    if settled and (placed or not confirmed(game)):
        entries.append(write_entry(_count(table), game.start.game))
    return {
        "entries": entries,
        "unlisted": _unlisted_friends(game, entries),
        "offered": {f"{tally}_{seat}": figure for seat in final for tally, figure in known[seat].items()},
    }


def _entries(game: Replay[FleurTable]) -> Iterator[Json]:
    """An invitation's entry also has its Friend's `name`, which no file holds."""
    for _, group in groupby(enumerate(game.steps), key=lambda each: each[1].number):
        steps = list(group)
        moves = [move for at, step in steps for move in _without_helpers(step.move, game.before(at))]
        if whole := as_one(moves):
            last = steps[-1][1].move
            name = last.friend.name if isinstance(last, Invite) and len(steps) == 1 else ""
            yield write_entry(whole, game.start.game) | ({"name": name} if name else {})


def _without_helpers(move: Move, before: FleurTable) -> Iterator[Move]:
    """A placement becomes its gain, if it is a roll or gave Friendship."""
    if not isinstance(move, Placement):
        yield move
        return
    if before.ending:
        yield BeginRound()
    if isinstance(move, Event):
        yield Adjust(move.player, tuple(pair for pair in move.gain._asdict().items() if pair[1]), True, "event")
    elif isinstance(move, Invite) and move.gain.friendship:
        yield Adjust(move.player, (("friendship", move.gain.friendship),), True, "friend")


def _count(table: FleurTable) -> Batch:
    """The final count in full, since the placements that it rested on are left out."""

    def figures(seat: int) -> tuple[tuple[str, int], ...]:
        tallies = table.seats[seat].tallies._asdict() | {"friends": table.friends[seat]}
        return tuple((tally, number) for tally, number in tallies.items() if number is not None)

    return Batch(tuple(Adjust(seat, figures(seat)) for seat in table.took_part))


def _unlisted_friends(game: Replay[FleurTable], entries: list[Json]) -> list[int]:
    """Each seat's recorded Garden Friends that are no gain on the sheet: those recounted, or with no Friendship."""
    moves = (move for entry in entries for move in entry.get("moves", [entry]))
    listed = Counter(move["player"] for move in moves if move.get("source") == "friend")
    return [recorded - listed[seat] for seat, recorded in enumerate(recorded_friends(game))]


def from_sheet(move: Move, table: FleurTable) -> Iterator[Entry]:
    """A table of Helpers goes over to quick tracking, unless the sheet only ends its game."""
    last = move.parts[-1]
    plays_on = (isinstance(last, Adjust) and last.add) or (last == EndRound() and not table.goal_reached)
    if table.setup.mode == "helpers" and plays_on:
        yield SetupChange({"mode": "track"})
    skips = unrecorded_turns(table) if isinstance(last, EndRound | Finish) else []
    yield Batch((*skips, *move.parts)) if skips else move
