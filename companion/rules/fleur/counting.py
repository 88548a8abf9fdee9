"""Bringing the log into line with the real table: recounts, catching up and the final count."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from companion.rules.fleur.knowing import Known
from companion.rules.fleur.moves import Adjust, BeginRound, Skip
from companion.rules.fleur.rulebook import GOAL, TALLIES
from companion.rules.fleur.table import FleurTable
from companion.rules.moves import Batch, EndRound, Finish, Move
from companion.rules.replay import Replay
from companion.rules.seating import Seats

Figures = Mapping[str, int]


class AlreadyPlayed(ValueError):
    """A catch-up only goes forward."""


def recount(table: FleurTable, seat: int, figures: Figures, known: Collection[str] = TALLIES) -> Adjust | None:
    """Sets only what differs or was not known, so that a correction to an earlier round still carries through."""
    held = table.seats[seat].tallies._asdict()
    given = ((tally, figures[tally]) for tally in held if tally in figures)
    news = tuple((tally, number) for tally, number in given if number != held[tally] or tally not in known)
    return Adjust(seat, news) if news else None


def catch_up(
    table: FleurTable, figures: Sequence[Figures], round: int, turn: int | None, helpers: int | None, known: Known = ()
) -> list[Move]:
    """The moves that reach `turn` in `round` (None: all Helpers placed), holding `helpers` if given."""
    if round < table.round:
        raise AlreadyPlayed
    found = (recount(table, seat, own, known[seat] if known else TALLIES) for seat, own in enumerate(figures))
    recounts = [move for move in found if move]
    # A round must not close on a 10 that is being taken back, nor on one that came later.
    early = [move for move in recounts if round > table.round and _lowers_friendship(table, move)]
    moves: list[Move] = [*early]
    for _ in range(round - table.round):
        moves += [*unrecorded_turns(_after(table, moves)), EndRound()]
    if round > table.round and not table.over and _after(table, moves).over:
        # A tracked 10 has ended the game on the way, but the table says that it has played on.
        moves.append(BeginRound())
    now = _after(table, moves)
    while not now.over and not (now.next == turn and (turn is None or helpers in (None, now.seats[turn].helpers))):
        if now.next is None:
            raise AlreadyPlayed
        moves.append(Skip(now.next))
        now = now.after(moves[-1])
    if now.reopened and recounts:
        moves.append(BeginRound())
    return moves + [move for move in recounts if move not in early]


def final_count(game: Replay[FleurTable], figures: Sequence[Figures]) -> Batch:
    """One adjustment for every player at the table marks the count as confirmed; one that agrees adds nothing."""
    table = game.table
    moves: list[Move] = [] if table.over else [*unrecorded_turns(table)]
    for seat, (own, known) in enumerate(zip(figures, table.known, strict=True)):
        if news := recount(table, seat, own, known):
            moves.append(news)
        elif seat in table.order:
            moves.append(Adjust(seat, (("friendship", 0),), add=True))
    if table.over:
        # Taking back a 10 may open the next round, and the others' figures belong to this one.
        moves.sort(key=lambda move: _on_ten(table.after(move)) < _on_ten(table))
    ended = table.over or _after(table, moves).over
    return Batch(tuple(moves) if ended else (*moves, Finish()))


def confirmed(game: Replay[FleurTable]) -> bool:
    """Whether one entry has counted every player at the table since the game ended, or as it ended."""
    for _, group in groupby(reversed(game.steps), key=lambda step: step.number):
        steps = list(group)
        if not steps[0].table.over:
            return False
        counted = {step.move.player for step in steps if isinstance(step.move, Adjust) and not step.move.source}
        if counted >= set(steps[0].table.order):
            return True
        if not all(isinstance(step.move, Adjust | Seats) for step in steps):
            return False
    return False


def known_figures(game: Replay[FleurTable]) -> list[dict[str, int]]:
    """Each player's tallies that were tracked or counted. The rest must be asked for."""
    return [
        {tally: number for tally, number in seat.tallies._asdict().items() if tally in own}
        for seat, own in zip(game.table.seats, game.table.known, strict=True)
    ]


def recorded_friends(game: Replay[FleurTable]) -> list[int]:
    """Each seat's Garden Friends by the log: its tally, and one for each gain from a Friend since that was entered.

    The players must confirm these, since quick tracking may have left a Friend out. Empty if the log has no Friends.
    """
    gains = [0] * len(game.table.seats)
    for move in (step.move for step in game.steps if isinstance(step.move, Adjust)):
        gains[move.player] = 0 if "friends" in dict(move.values) else gains[move.player] + (move.source == "friend")
    recorded = [seat.tallies.friends + more for seat, more in zip(game.table.seats, gains, strict=True)]
    return recorded if any(recorded) else []


def _on_ten(table: FleurTable) -> int:
    return sum(seat.tallies.friendship >= GOAL for seat in table.seats)


def _lowers_friendship(table: FleurTable, move: Adjust) -> bool:
    before, after = (each.seats[move.player].tallies.friendship for each in (table, table.after(move)))
    return after < before


def unrecorded_turns(table: FleurTable) -> list[Skip]:
    """Skips for the rest of a round that has begun."""
    skips = []
    while table.begun and table.next is not None:
        skips.append(Skip(table.next))
        table = table.after(skips[-1])
    return skips


def _after(table: FleurTable, moves: Sequence[Move]) -> FleurTable:
    for move in moves:
        table = table.after(move)
    return table
