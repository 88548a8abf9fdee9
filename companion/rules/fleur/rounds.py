"""Round summaries: each player's dice rolls, Friends invited and closing tallies."""

from dataclasses import dataclass, field
from itertools import pairwise

from companion.rules.fleur.knowing import TRACKED, Known
from companion.rules.fleur.moves import Adjust, Event, Invite, Placement, Trade, as_played
from companion.rules.fleur.rulebook import START, TALLIES, Friend, Tallies, gains
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.moves import EndRound, Finish, PlayerMove
from companion.rules.replay import Replay
from companion.rules.seating import Seats
from companion.rules.timeline import catches_up, timeline


@dataclass
class PlayerRound:
    tallies: Tallies
    events: list[str] = field(default_factory=list)
    trades: list[int] = field(default_factory=list)
    friends: list[Friend] = field(default_factory=list)
    # The die's faces that `events` puts into words.
    faces: list[str] = field(default_factory=list)
    # The closing tallies that somebody really recorded.
    known: frozenset[str] = frozenset(TALLIES)
    # Whether they were at the table for any of the round, and whether they had gone by its end.
    present: bool = False
    away: bool = False
    # Gains are among them, as they are told.
    placements: list[Placement] = field(default_factory=list)
    # Whether a recount, or − and +, changed a tracked tally.
    adjusted: bool = False
    # The change in each tally that is known at both ends of the round.
    gained: dict[str, int] = field(default_factory=dict)

    @property
    def rolls(self) -> list[str]:
        return [*(f"Event {face}" for face in self.events), *(f"Trading {drawn}" for drawn in self.trades)]

    @property
    def doings(self) -> list[str]:
        # A Friend with no symbols came as a gain, and is known only by what it gave.
        invited = (each.label if each.symbols else f"{each.label} ({each.details})" for each in self.friends)
        return [*self.rolls, *(f"Invited {friend}" for friend in invited)]


@dataclass
class Round:
    number: int
    first: int
    players: list[PlayerRound]
    closed: bool = False
    # The seats at the table as it ended, from its first player on.
    order: tuple[int, ...] = ()
    # Whether it holds anything of the players' own, and whether the table stopped the game in it.
    recorded: bool = False
    stopped: bool = False

    @property
    def seats(self) -> list[int]:
        """Everyone who took part: those in `order`, then those who had left."""
        return [seat for seat in dict.fromkeys((*self.order, *range(len(self.players)))) if self.players[seat].present]

    @property
    def friendship(self) -> dict[int, int]:
        """The closing Friendship of those still at the table, where it was recorded."""
        there = ((seat, self.players[seat]) for seat in self.seats)
        return {seat: own.tallies.friendship for seat, own in there if "friendship" in own.known and not own.away}


def summaries(game: Replay[FleurTable]) -> list[Round]:
    """Every round so far, with the one in play last."""
    told = timeline(game)
    rounds = [_opening(1, game.before(0))]
    for index, step in enumerate(game.steps):
        before, number, known = game.before(index), told.rounds[index], step.table.known
        # A catch-up's recount may come before the rounds that it passes, whose own figures it must leave alone.
        if index in told.untaken or (number > step.round and index not in told.played_on):
            continue
        if number > len(rounds):
            rounds.append(_opening(number, before))
        round = rounds[number - 1]
        # A count after the end belongs to the last round, so its tallies follow that too.
        _follow(round, step.table, known, seating=number >= step.round)
        if number >= step.round and not isinstance(step.move, Seats):
            for seat in (*step.table.order, *([step.move.player] if isinstance(step.move, PlayerMove) else ())):
                round.players[seat].present = True
        if isinstance(move := as_played(step.move), Placement):
            round.players[move.player].placements.append(move)
        match move:
            case Adjust(player=who):
                was, now = (table.seats[who].tallies._asdict() for table in (before, step.table))
                round.players[who].adjusted |= any(was[tally] != now[tally] for tally in tracked(before.setup))
            case Event(player=who) as event:
                round.players[who].events.append(gains(event.gain))
                round.players[who].faces.append(event.face)
            case Trade(player=who, drawn=drawn):
                round.players[who].trades.append(drawn)
            case Invite(player=who, friend=friend):
                round.players[who].friends.append(friend)
            case Seats() if not round.closed:
                round.first = step.table.first
            case EndRound() | Finish():
                round.stopped = number == step.round and isinstance(move, Finish)
                round.closed = True
                if catches_up(game.log.entry(step.number)):
                    _close_caught_up(round, game.before(index - step.part), known)
    table = game.table
    if not table.over:
        while table.round > len(rounds):
            rounds.append(_opening(len(rounds) + 1, table))
        _follow(rounds[-1], table, table.known)
        for seat in table.order:
            rounds[-1].players[seat].present = True
    for round in rounds:
        round.recorded = round.number in told.recorded
        round.order = tuple(seat for seat in round.order if seat not in table.never_played)
        for seat in table.never_played:
            round.players[seat].present = False
    for player in zip(*(round.players for round in rounds), strict=True):
        for opening, own in pairwise((PlayerRound(START), *player)):
            both = (tally for tally in TALLIES if tally in own.known and tally in opening.known)
            own.gained = {tally: getattr(own.tallies, tally) - getattr(opening.tallies, tally) for tally in both}
    return rounds


def played_rounds(game: Replay[FleurTable]) -> list[Round]:
    """The same, without a round in play that has nothing in it yet."""
    return summaries(game)[: timeline(game).last]


def _opening(number: int, table: FleurTable) -> Round:
    return Round(number, table.first, [PlayerRound(seat.tallies) for seat in table.seats])


def _follow(round: Round, table: FleurTable, known: Known, seating: bool = True) -> None:
    if seating:
        round.order = table.seating.starting_at(round.first)
    for seat, player in enumerate(round.players):
        player.tallies, player.known = table.seats[seat].tallies, known[seat]
        player.away = seat not in table.order if seating else player.away


def _close_caught_up(round: Round, before: FleurTable, known: Known) -> None:
    """A round that a catch-up closed keeps its own figures if all its turns were recorded, and else has none."""
    whole = before.round == round.number and before.begun and before.next is None
    _follow(round, before, known if whole else (frozenset(),) * len(known), seating=False)


def tracked(setup: FleurSetup) -> tuple[str, ...]:
    """The tallies that a table keeps up to date during play."""
    return TRACKED[setup.mode]
