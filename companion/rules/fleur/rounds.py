"""Round summaries: each player's dice rolls, Friends invited and closing tallies."""

from dataclasses import dataclass, field
from itertools import pairwise

from companion.rules.fleur.knowing import TRACKED, Known, known_at_each_step
from companion.rules.fleur.moves import Adjust, BeginRound, Event, Invite, Placement, Skip, Trade, as_played
from companion.rules.fleur.rulebook import START, TALLIES, Friend, Tallies, gains
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.log import Entry, moves_in
from companion.rules.moves import EndRound, Finish, Move, PlayerMove
from companion.rules.replay import Replay
from companion.rules.seating import Seats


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
    # Whether a recount, or − and +, changed a tally.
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
    knowledge = known_at_each_step(game)
    before, known = game.before(0), next(knowledge)
    rounds: list[Round] = []
    for index, (step, known) in enumerate(zip(game.steps, knowledge, strict=True)):
        if step.round > len(rounds):
            rounds.append(Round(step.round, before.first, [PlayerRound(seat.tallies) for seat in before.seats]))
        round = rounds[step.round - 1]
        # A recount after the end belongs to the last round, so its tallies follow that too.
        _follow(round, step.table, known)
        if not isinstance(step.move, Seats):
            for seat in (*step.table.order, *([step.move.player] if isinstance(step.move, PlayerMove) else ())):
                round.players[seat].present = True
        if isinstance(move := as_played(step.move), Placement):
            round.players[move.player].placements.append(move)
        match move:
            case Adjust(player=who) if step.table.seats[who] != before.seats[who]:
                round.players[who].adjusted = True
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
                round.closed = True
                if _passed_over(game.log.entry(step.number), game.before(index - step.part), step.round):
                    _follow(round, step.table, (frozenset(),) * len(known))
        before = step.table
    table = game.table
    if table.round > len(rounds):
        rounds.append(Round(table.round, table.first, [PlayerRound(seat.tallies) for seat in table.seats]))
        _follow(rounds[-1], table, known)
    for seat in table.order:
        rounds[-1].players[seat].present = True
    for player in zip(*(round.players for round in rounds), strict=True):
        for opening, own in pairwise((PlayerRound(START), *player)):
            both = (tally for tally in TALLIES if tally in own.known and tally in opening.known)
            own.gained = {tally: getattr(own.tallies, tally) - getattr(opening.tallies, tally) for tally in both}
    return rounds


def _follow(round: Round, table: FleurTable, known: Known) -> None:
    round.order = table.seating.starting_at(round.first)
    for seat, player in enumerate(round.players):
        player.tallies, player.known, player.away = table.seats[seat].tallies, known[seat], seat not in table.order


def _passed_over(entry: Entry, before: FleurTable, round: int) -> bool:
    """Whether a catch-up closed the round with turns unrecorded. Its figures are those of a later moment."""
    moves = moves_in(entry)
    if EndRound() not in moves[:-1] or not all(map(_catches_up, moves)):
        return False
    return not (before.round == round and before.begun and before.next is None)


def _catches_up(move: Move) -> bool:
    return isinstance(move, Skip | EndRound | BeginRound) or (isinstance(move, Adjust) and not move.add)


def tracked(setup: FleurSetup) -> tuple[str, ...]:
    """The tallies that a table keeps up to date during play."""
    return TRACKED[setup.mode]
