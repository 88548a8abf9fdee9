"""A table in the entries that the score pad replays, and a sheet's moves as a table's. The pad has no Helpers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from companion.formats.entries import write_entry
from companion.formats.jsontext import Json
from companion.play.game import Game, settled
from companion.rules.fleur.counting import known_figures, recorded_friends, unrecorded_turns
from companion.rules.fleur.moves import Adjust, BeginRound, Event, Invite, Placement
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.log import Entry, SetupChange
from companion.rules.moves import Batch, EndRound, Finish, Move, as_one
from companion.rules.replay import Replay
from companion.rules.table import Setup
from companion.web.fleur.final_count import NUMBERS
from companion.web.table.screens import Pad


class FleurPad(Pad[FleurTable]):
    def scoring(self, setup: Setup) -> Json:
        return NUMBERS

    def sheet_setup(self, setup: Setup) -> Setup:
        assert isinstance(setup, FleurSetup)
        return replace(setup, mode="track") if setup.mode == "helpers" else setup

    def to_sheet(self, game: Game[FleurTable]) -> Json:
        replay, table = game.replay, game.replay.table
        entries = list(_entries(replay))
        if settled(game):
            entries.append(write_entry(_count(table), replay.start.game))
        # Tallies go out of date as soon as the pad is played on, so only those that can no longer change are offered.
        final = table.took_part if table.over else table.leavers
        known = known_figures(replay) if final else []
        return {
            "entries": entries,
            "begun": table.begun or table.gained,
            "unlisted": _unlisted_friends(replay, entries),
            "offered": {f"{tally}_{seat}": figure for seat in final for tally, figure in known[seat].items()},
        }

    def from_sheet(self, move: Move, table: FleurTable) -> Sequence[Entry]:
        """Changes a table of Helpers to quick tracking, unless the sheet only ends its game."""
        last = move.parts[-1]
        plays_on = (isinstance(last, Adjust) and last.add) or (last == EndRound() and not table.goal_reached)
        change = [SetupChange({"mode": "track"})] if table.setup.mode == "helpers" and plays_on else []
        skips = unrecorded_turns(table) if isinstance(last, EndRound | Finish) else []
        return [*change, Batch((*skips, *move.parts)) if skips else move]


def _entries(game: Replay[FleurTable]) -> Iterator[Json]:
    """Writes the moves as the pad's entries. An invitation keeps its Friend's `name`, which no file holds."""
    for _, group in groupby(enumerate(game.steps), key=lambda each: each[1].number):
        steps = list(group)
        moves = [move for at, step in steps for move in _without_helpers(step.move, game.before(at))]
        if whole := as_one(moves):
            last = steps[-1][1].move
            name = last.friend.name if isinstance(last, Invite) and len(steps) == 1 else ""
            yield write_entry(whole, game.start.game) | ({"name": name} if name else {})


def _without_helpers(move: Move, before: FleurTable) -> Iterator[Move]:
    """Turns a placement into a gain, if it was a roll or gave Friendship. Any other placement is dropped."""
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
    """Returns the final count in full, since the placements that it rested on are left out."""

    def figures(seat: int) -> tuple[tuple[str, int], ...]:
        tallies = table.seats[seat].tallies._asdict() | {"friends": table.friends[seat]}
        return tuple((tally, number) for tally, number in tallies.items() if number is not None)

    return Batch(tuple(Adjust(seat, figures(seat)) for seat in table.took_part))


def _unlisted_friends(game: Replay[FleurTable], entries: list[Json]) -> list[int]:
    """Counts each seat's Garden Friends that are not gains on the sheet: recounted ones, or those that gave nothing."""
    moves = (move for entry in entries for move in entry.get("moves", [entry]))
    listed = Counter(move["player"] for move in moves if move.get("source") == "friend")
    return [recorded - listed[seat] for seat, recorded in enumerate(recorded_friends(game))]
