"""Round summaries: each player's dice rolls, Friends invited and closing tallies."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from companion.rules.fleur.moves import Adjust, Event, Invite, Placement, Trade, as_played
from companion.rules.fleur.rulebook import START, TALLIES, Friend, Tallies, gains
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.fleur.tracking import TRACKED, Known
from companion.rules.moves import EndRound, Finish, PlayerMove
from companion.rules.replay import Replay, Step
from companion.rules.seating import Seats
from companion.rules.timeline import catches_up, timeline


@dataclass
class PlayerRound:
    """What one player did in a round, and their tallies at its end."""

    tallies: Tallies
    events: list[str] = field(default_factory=list)
    trades: list[int] = field(default_factory=list)
    friends: list[Friend] = field(default_factory=list)
    # The ids of the Event faces that `events` describes.
    faces: list[str] = field(default_factory=list)
    # The closing tallies that were tracked or counted.
    known: frozenset[str] = frozenset(TALLIES)
    # Whether they were at the table for any of the round, and whether they had gone by its end.
    present: bool = False
    away: bool = False
    # The player's placements, including gains as the placements that they are shown as.
    placements: list[Placement] = field(default_factory=list)
    # The net change in each tally from taps on − and +, and from recounts.
    stepped: Counter[str] = field(default_factory=Counter)
    recounted: Counter[str] = field(default_factory=Counter)
    # The change in each tally that is known at both ends of the round.
    gained: dict[str, int] = field(default_factory=dict)

    @property
    def rolls(self) -> list[str]:
        return [*(f"Event {face}" for face in self.events), *(f"Trading {drawn}" for drawn in self.trades)]

    @property
    def doings(self) -> list[str]:
        """The player's rolls and invitations, in words."""
        # A Friend with no symbols came as a gain, and is known only by what it gave.
        invited = (each.label if each.symbols else f"{each.label} ({each.details})" for each in self.friends)
        return [*self.rolls, *(f"Invited {friend}" for friend in invited)]


@dataclass
class Round:
    number: int
    first: int
    players: list[PlayerRound]
    closed: bool = False
    # The seats at the table when the round ended, starting with its first player.
    order: tuple[int, ...] = ()
    # Whether a player recorded anything in the round, and whether the game was stopped in it.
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
    """Summarise every round so far, including the one in play."""
    when = timeline(game)
    rounds = [_new_round(1, game.before(0))]
    for index, step in enumerate(game.steps):
        before, number = game.before(index), when.rounds[index]
        # A catch-up's recount may be logged before the rounds that it skips, and must not change their figures.
        is_early_recount = number > step.round and index not in when.played_on
        if is_early_recount or index in when.untaken:
            continue
        if number > len(rounds):
            rounds.append(_new_round(number, before))
        round = rounds[number - 1]
        _add_step(round, step, before)
        if isinstance(step.move, EndRound | Finish) and catches_up(game.log.entry(step.number)):
            _close_caught_up(round, game.before(index - step.part), step.table.known)
    table = game.table
    if not table.over:
        _add_round_in_play(rounds, table)
    for round in rounds:
        round.recorded = round.number in when.recorded
        round.order = tuple(seat for seat in round.order if seat not in table.never_played)
        for seat in table.never_played:
            round.players[seat].present = False
    _set_gains(rounds)
    return rounds


def played_rounds(game: Replay[FleurTable]) -> list[Round]:
    """Summarise the rounds so far, without a round in play that is still empty."""
    return summaries(game)[: timeline(game).last]


def _new_round(number: int, table: FleurTable) -> Round:
    return Round(number, table.first, [PlayerRound(seat.tallies) for seat in table.seats])


def _add_step(round: Round, step: Step[FleurTable], before: FleurTable) -> None:
    """Update a round's summary with one step, which was played on the table `before`."""
    # A count after the end is shown in the last round. It changes that round's tallies, but not who was there.
    during_round = round.number >= step.round
    _copy_tallies(round, step.table, step.table.known)
    if during_round:
        _copy_seating(round, step.table)
    if during_round and not isinstance(step.move, Seats):
        for seat in step.table.order:
            round.players[seat].present = True
        if isinstance(step.move, PlayerMove):
            round.players[step.move.player].present = True
    move = as_played(step.move)
    if isinstance(move, Placement):
        round.players[move.player].placements.append(move)
    match move:
        case Adjust(player=seat):
            changes = round.players[seat].stepped if move.add else round.players[seat].recounted
            changes.update(step.table.seats[seat].tallies._asdict())
            changes.subtract(before.seats[seat].tallies._asdict())
        case Event(player=seat) as event:
            round.players[seat].events.append(gains(event.gain))
            round.players[seat].faces.append(event.face)
        case Trade(player=seat, drawn=drawn):
            round.players[seat].trades.append(drawn)
        case Invite(player=seat, friend=friend):
            round.players[seat].friends.append(friend)
        case Seats() if not round.closed:
            round.first = step.table.first
        case EndRound() | Finish():
            round.stopped = round.number == step.round and isinstance(move, Finish)
            round.closed = True


def _add_round_in_play(rounds: list[Round], table: FleurTable) -> None:
    while table.round > len(rounds):
        rounds.append(_new_round(len(rounds) + 1, table))
    current = rounds[-1]
    _copy_tallies(current, table, table.known)
    _copy_seating(current, table)
    for seat in table.order:
        current.players[seat].present = True


def _set_gains(rounds: list[Round]) -> None:
    """Fill in each player's `gained`, by comparing each round with the one before."""
    for player_rounds in zip(*(round.players for round in rounds), strict=True):
        for previous, current in pairwise((PlayerRound(START), *player_rounds)):
            for tally in TALLIES:
                if tally in previous.known and tally in current.known:
                    current.gained[tally] = getattr(current.tallies, tally) - getattr(previous.tallies, tally)


def _copy_tallies(round: Round, table: FleurTable, known: Known) -> None:
    for seat, player in enumerate(round.players):
        player.tallies = table.seats[seat].tallies
        player.known = known[seat]


def _copy_seating(round: Round, table: FleurTable) -> None:
    round.order = table.seating.starting_at(round.first)
    for seat, player in enumerate(round.players):
        player.away = seat not in table.order


def _close_caught_up(round: Round, before: FleurTable, known: Known) -> None:
    """Set the figures of a round that a catch-up closed. They are known only if all its turns were recorded."""
    complete = before.round == round.number and before.begun and before.next is None
    nothing_known = (frozenset[str](),) * len(known)
    _copy_tallies(round, before, known if complete else nothing_known)


def tracked(setup: FleurSetup) -> tuple[str, ...]:
    """Return the tallies that are kept up to date during play in the set-up's mode."""
    return TRACKED[setup.mode]
