"""Build the moves that bring the log into line with the real table: recounts, catch-ups and the final count."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from companion.rules.fleur.moves import Adjust, BeginRound, Skip
from companion.rules.fleur.rulebook import GOAL, TALLIES
from companion.rules.fleur.table import FleurTable
from companion.rules.fleur.tracking import Known
from companion.rules.log import moves_in
from companion.rules.moves import Batch, EndRound, Finish, Move
from companion.rules.replay import Replay
from companion.rules.seating import Seats

Figures = Mapping[str, int]


class AlreadyPlayed(ValueError):
    """The turn that a catch-up should reach has already been played."""


def recount(table: FleurTable, seat: int, figures: Figures, known: Collection[str] = TALLIES) -> Adjust | None:
    """Return the adjustment that sets a seat's tallies to `figures`, or None if none is needed.

    It sets only the tallies that differ or were not known, so that a correction to an earlier round still changes
    the others.
    """
    held = table.seats[seat].tallies._asdict()
    given = ((tally, figures[tally]) for tally in held if tally in figures)
    changes = tuple((tally, number) for tally, number in given if number != held[tally] or tally not in known)
    return Adjust(seat, changes) if changes else None


def catch_up(
    table: FleurTable, figures: Sequence[Figures], round: int, turn: int | None, helpers: int | None, known: Known = ()
) -> list[Move]:
    """Return the moves that skip ahead to seat `turn` in `round`, and set each seat's figures.

    If `turn` is None, skip until all Helpers are placed. If `helpers` is given, skip until that seat has so many left.
    """
    if round < table.round:
        raise AlreadyPlayed
    found = (recount(table, seat, own, known[seat] if known else TALLIES) for seat, own in enumerate(figures))
    recounts = [move for move in found if move]
    # A recount that lowers Friendship goes first, so that no round ends on a 10 that is being taken back. The others go
    # last, so that no round ends on a 10 that was reached later.
    early = [move for move in recounts if round > table.round and _lowers_friendship(table, move)]
    moves: list[Move] = [*early]
    for _ in range(round - table.round):
        moves += [*unrecorded_turns(_after(table, moves)), EndRound()]
    if round > table.round and not table.over and _after(table, moves).over:
        # A tracked 10 has ended the game on the way, but the players say that they played on.
        moves.append(BeginRound())
    now = _after(table, moves)
    while not now.over and not _is_at_turn(now, turn, helpers):
        if now.next is None:
            raise AlreadyPlayed
        moves.append(Skip(now.next))
        now = now.after(moves[-1])
    if now.reopened and recounts:
        moves.append(BeginRound())
    return moves + [move for move in recounts if move not in early]


def _is_at_turn(table: FleurTable, turn: int | None, helpers: int | None) -> bool:
    if table.next != turn:
        return False
    return turn is None or helpers is None or table.seats[turn].helpers == helpers


def final_count(game: Replay[FleurTable], figures: Sequence[Figures]) -> Batch:
    """Return the batch that records the final count, and finishes the game if it is not over.

    Every player at the table gets an adjustment, which marks the count as confirmed. It adds 0 if their tallies were
    already right.
    """
    table = game.table
    moves: list[Move] = [] if table.over else [*unrecorded_turns(table)]
    for seat, (own, known) in enumerate(zip(figures, table.known, strict=True)):
        if adjustment := recount(table, seat, own, known):
            moves.append(adjustment)
        elif seat in table.order:
            moves.append(Adjust(seat, (("friendship", 0),), add=True))
    if table.over:
        # Taking back a 10 may open the next round, so it goes last and the other figures stay in this round.
        moves.sort(key=lambda move: _players_at_goal(table.after(move)) < _players_at_goal(table))
    ended = table.over or _after(table, moves).over
    return Batch(tuple(moves) if ended else (*moves, Finish()))


def confirmed(game: Replay[FleurTable]) -> bool:
    """Whether one entry has counted every player at the table, as the game ended or since."""
    for number, group in groupby(reversed(game.steps), key=lambda step: step.number):
        steps = list(group)
        if not steps[0].table.over:
            return False
        as_recorded = moves_in(game.log.entry(number))
        counts = [step.move for step in steps if isinstance(step.move, Adjust) and not step.move.source]
        # A forgotten − or + that a correction put into the round's end is no count.
        counted = {move.player for move in counts if move in as_recorded or not move.is_play}
        if counted >= set(steps[0].table.order):
            return True
        if not all(isinstance(step.move, Adjust | Seats) for step in steps):
            return False
    return False


def known_figures(game: Replay[FleurTable]) -> list[dict[str, int]]:
    """Return each seat's tallies that were tracked or counted."""
    return [
        {tally: number for tally, number in seat.tallies._asdict().items() if tally in own}
        for seat, own in zip(game.table.seats, game.table.known, strict=True)
    ]


def recorded_friends(game: Replay[FleurTable]) -> list[int]:
    """Return each seat's number of Garden Friends according to the log, or [] if nobody has any.

    That is the seat's tally, plus one for each gain from a Friend since the tally was last entered. The players must
    confirm it, since quick tracking may have missed a Friend.
    """
    gains = [0] * len(game.table.seats)
    for move in (step.move for step in game.steps if isinstance(step.move, Adjust)):
        if "friends" in dict(move.values):
            gains[move.player] = 0
        elif move.source == "friend":
            gains[move.player] += 1
    recorded = [seat.tallies.friends + more for seat, more in zip(game.table.seats, gains, strict=True)]
    return recorded if any(recorded) else []


def _players_at_goal(table: FleurTable) -> int:
    return sum(seat.tallies.friendship >= GOAL for seat in table.seats)


def _lowers_friendship(table: FleurTable, move: Adjust) -> bool:
    before = table.seats[move.player].tallies.friendship
    after = table.after(move).seats[move.player].tallies.friendship
    return after < before


def unrecorded_turns(table: FleurTable) -> list[Skip]:
    """Return a skip for each turn left in the round, or none if the round has not begun."""
    skips = []
    while table.begun and table.next is not None:
        skips.append(Skip(table.next))
        table = table.after(skips[-1])
    return skips


def _after(table: FleurTable, moves: Sequence[Move]) -> FleurTable:
    for move in moves:
        table = table.after(move)
    return table
