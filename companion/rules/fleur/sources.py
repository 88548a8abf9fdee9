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
    """What a part is about. `steps` are a round's taps on − and +, taken together."""

    kind: Literal["friend", "event", "steps", "recount", "count"]
    # None at the final count, and in a game whose rounds nobody recorded.
    round: int | None
    name: str
    friend: Friend | None = None

    @property
    def when(self) -> str:
        return f"in round {self.round}" if self.round else "" if self.kind == "count" else "at the end"


def explained(game: Replay[FleurTable]) -> tuple[Score, ...]:
    """The table's scores, with the track in parts and the Character bonus naming its Friends."""
    rounds = timeline(game).rounds
    found = zip(game.table.scores, sources(game, "friendship", rounds), sources(game, "matching", rounds), strict=True)
    return tuple(_explained(*each) for each in found)


def sources(game: Replay[FleurTable], tally: str, rounds: Sequence[int] = ()) -> list[tuple[Line, ...]]:
    """For each seat, in the order of play. A line is the difference that was made, so they add up to the tally."""
    found: list[dict[object, Line]] = [{} for _ in game.table.seats]
    held, was_played = [getattr(seat.tallies, tally) for seat in game.before(0).seats], played(game)
    finishing = {step.number for step in game.steps if isinstance(step.move, Finish)}
    rounds = rounds or timeline(game).rounds
    for index, ((number, _, ruled, move, _, table), round) in enumerate(zip(game.steps, rounds, strict=True)):
        if not isinstance(move, Invite | Event | Adjust):
            continue
        own, before, now = found[move.player], held[move.player], getattr(table.seats[move.player].tallies, tally)
        if now == before:
            continue
        held[move.player], change = now, now - before
        match as_played(move):
            case Invite(friend=friend):
                name = friend.name or (f"A Friend with {friend.shows}" if friend.symbols else "A Garden Friend")
                own[index] = _line(change, Source("friend", round, name, friend))
            case Event():
                own[index] = _line(change, Source("event", round, "Event die"))
            case Adjust(add=True):
                change += own["steps", round].points if ("steps", round) in own else 0
                own["steps", round] = _line(change, Source("steps", round, "Added" if change > 0 else "Taken off"))
            case Adjust() if not was_played and not own:
                own[index] = _line(change, Source("count", None, "Counted at the table"))
            case Adjust():
                final = game.before(index).over or number in finishing or round < ruled
                own[index] = _line(change, Source("recount", None if final else round, f"Recount to {now}"))
    return [tuple(line for line in own.values() if line.points) for own in found]


def played(game: Replay[FleurTable]) -> bool:
    """Whether the log holds any play, and not just a count."""
    moves = (step.move for step in game.steps)
    return any(isinstance(move, EndRound) or (isinstance(move, PlayerMove) and move.is_play) for move in moves)


def _line(points: int, source: Source) -> Line:
    return Line(points, f"{source.name} {source.when}".rstrip(), source)


def _explained(score: Score, friendship: tuple[Line, ...], symbols: tuple[Line, ...]) -> Score:
    track, bonus, *majorities = score.lines
    assert isinstance(bonus.about, CharacterBonus)
    named = any(isinstance(line.about, Source) and line.about.friend for line in symbols)
    detail = f" ({'; '.join(f'{line.text}: {line.points}' for line in symbols)})" if named else ""
    bonus = replace(bonus, text=bonus.about.told(detail), about=replace(bonus.about, sources=symbols))
    return Score((replace(track, parts=friendship), bonus, *majorities))
