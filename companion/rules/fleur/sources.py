"""Where each point on the track, and each matching symbol, came from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.rules.fleur.final import CharacterBonus
from companion.rules.fleur.moves import Adjust, Event, Invite, as_played
from companion.rules.fleur.rulebook import Friend
from companion.rules.fleur.table import FleurTable
from companion.rules.moves import EndRound, Finish, PlayerMove
from companion.rules.replay import Replay
from companion.rules.scoring import Line, Score
from companion.rules.timeline import timeline


@dataclass(frozen=True)
class Source:
    """Where some points came from. The kind `steps` is the sum of a round's taps on − and +."""

    kind: Literal["friend", "event", "steps", "recount", "count"]
    # The round is None for the final count, and in a game with no recorded rounds.
    round: int | None
    name: str
    friend: Friend | None = None

    @property
    def when(self) -> str:
        if self.round:
            return f"in round {self.round}"
        return "" if self.kind == "count" else "at the end"


def explained(game: Replay[FleurTable]) -> tuple[Score, ...]:
    """Return each seat's score, with the sources of its Friendship and of its matching symbols."""
    rounds = timeline(game).rounds
    friendship = sources(game, "friendship", rounds)
    symbols = sources(game, "matching", rounds)
    return tuple(_with_sources(*each) for each in zip(game.table.scores, friendship, symbols, strict=True))


def sources(game: Replay[FleurTable], tally: str, rounds: Sequence[int] = ()) -> list[tuple[Line, ...]]:
    """Return each seat's changes to a tally, in the order they were made. A seat's lines add up to its tally.

    `rounds` is the timeline's, if the caller already has it.
    """
    rounds = rounds or timeline(game).rounds
    # A line's key is its step's index, except that a round's taps on − and + share one key.
    lines_by_seat: list[dict[object, Line]] = [{} for _ in game.table.seats]
    held = [getattr(seat.tallies, tally) for seat in game.before(0).seats]
    was_played = played(game)
    finishing_entries = {step.number for step in game.steps if isinstance(step.move, Finish)}
    for index, (step, round) in enumerate(zip(game.steps, rounds, strict=True)):
        move = step.move
        if not isinstance(move, Invite | Event | Adjust):
            continue
        now = getattr(step.table.seats[move.player].tallies, tally)
        change = now - held[move.player]
        if not change:
            continue
        held[move.player] = now
        lines = lines_by_seat[move.player]
        match as_played(move):
            case Invite(friend=friend):
                name = friend.name or (f"A Friend with {friend.shows}" if friend.symbols else "A Garden Friend")
                lines[index] = _line(change, Source("friend", round, name, friend))
            case Event():
                lines[index] = _line(change, Source("event", round, "Event die"))
            case Adjust(add=True):
                key = ("steps", round)
                if key in lines:
                    change += lines[key].points
                lines[key] = _line(change, Source("steps", round, "Added" if change > 0 else "Taken off"))
            case Adjust() if not was_played and not lines:
                lines[index] = _line(change, Source("count", None, "Counted at the table"))
            case Adjust():
                final = game.before(index).over or step.number in finishing_entries or round < step.round
                lines[index] = _line(change, Source("recount", None if final else round, f"Recount to {now}"))
    return [tuple(line for line in lines.values() if line.points) for lines in lines_by_seat]


def played(game: Replay[FleurTable]) -> bool:
    """Whether the log holds any play, and not just a count."""
    moves = (step.move for step in game.steps)
    return any(isinstance(move, EndRound) or (isinstance(move, PlayerMove) and move.is_play) for move in moves)


def _line(points: int, source: Source) -> Line:
    return Line(points, f"{source.name} {source.when}".rstrip(), source)


def _with_sources(score: Score, friendship: tuple[Line, ...], symbols: tuple[Line, ...]) -> Score:
    track, bonus, *majorities = score.lines
    assert isinstance(bonus.about, CharacterBonus)
    named = any(isinstance(line.about, Source) and line.about.friend for line in symbols)
    origins = "; ".join(f"{line.text}: {line.points}" for line in symbols)
    detail = f" ({origins})" if named else ""
    bonus = replace(bonus, text=bonus.about.describe(detail), about=replace(bonus.about, sources=symbols))
    return Score((replace(track, parts=friendship), bonus, *majorities))
