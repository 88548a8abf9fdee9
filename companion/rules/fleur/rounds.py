"""Round summaries: each player's dice rolls, Friends invited and closing tallies."""

from dataclasses import dataclass, field

from companion.rules.fleur.moves import Event, Invite, Trade
from companion.rules.fleur.rulebook import TALLIES, Friend, Tallies, gains
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.moves import EndRound, Finish
from companion.rules.replay import Replay


@dataclass
class PlayerRound:
    tallies: Tallies
    events: list[str] = field(default_factory=list)
    trades: list[int] = field(default_factory=list)
    friends: list[Friend] = field(default_factory=list)
    # The die's faces that `events` puts into words.
    faces: list[str] = field(default_factory=list)

    @property
    def rolls(self) -> list[str]:
        return [*(f"Event {face}" for face in self.events), *(f"Trading {drawn}" for drawn in self.trades)]

    @property
    def doings(self) -> list[str]:
        return [*self.rolls, *(f"Invited {friend.label}" for friend in self.friends)]


@dataclass
class Round:
    number: int
    first: int
    players: list[PlayerRound]
    closed: bool = False


def summaries(game: Replay[FleurTable]) -> list[Round]:
    """Every round so far, with the one in play last."""
    before = game.table.setup.start()
    rounds: list[Round] = []
    for step in game.steps:
        if step.round > len(rounds):
            rounds.append(_opening(before, step.round))
        round, before = rounds[step.round - 1], step.table
        # A recount after the end belongs to the last round, so its tallies follow that too.
        for player, seat in zip(round.players, step.table.seats, strict=True):
            player.tallies = seat.tallies
        match step.move:
            case Event(player=who) as event:
                round.players[who].events.append(gains(event.gain))
                round.players[who].faces.append(event.face)
            case Trade(player=who, drawn=drawn):
                round.players[who].trades.append(drawn)
            case Invite(player=who, friend=friend):
                round.players[who].friends.append(friend)
            case EndRound() | Finish():
                round.closed = True
    if game.table.round > len(rounds):
        rounds.append(_opening(game.table, game.table.round))
    return rounds


def _opening(table: FleurTable, number: int) -> Round:
    return Round(number, table.first, [PlayerRound(seat.tallies) for seat in table.seats])


def tracked(setup: FleurSetup) -> tuple[str, ...]:
    """The tallies that a table keeps up to date during play."""
    return {"helpers": TALLIES, "track": ("friendship",), "score": ()}[setup.mode]
