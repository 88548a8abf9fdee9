"""Questions about moves that are allowed but unlikely. Pages ask them, and they leave no flag."""

from collections import Counter
from collections.abc import Iterator

from companion.rules.fleur.moves import Adjust, Event, Invite, as_played
from companion.rules.fleur.rulebook import GOAL, Friend, amount
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Amend, moves_in
from companion.rules.moves import EndRound
from companion.rules.replay import Replay
from companion.rules.seating import Seats
from companion.rules.table import Objection
from companion.rules.timeline import catches_up

# Even a lucky last round seldom ends past this, so a higher Friendship is more likely a slip in typing.
FAR_BEYOND = 2 * GOAL


def questions(before: Replay[FleurTable], after: Replay[FleurTable]) -> Iterator[Objection]:
    """Yield the questions about the last entry, given the game before and after it."""
    entry, table = after.log.entries[-1], before.table
    parts = moves_in(entry)
    if entry == EndRound() and not table.over and _nothing_recorded(before):
        yield Objection("empty-round", f"Nothing was recorded in round {table.round}. End it anyway?")
    elif catches_up(entry) and not isinstance(entry, Amend) and (ended := _ended_on_the_way(before, after)):
        text = f"Someone had {GOAL} Friendship in round {ended}, which ends the game. Did you play on anyway?"
        yield Objection("past-the-end", text)
    if isinstance(entry, Amend):
        invited = [step.move.friend for step in before.steps if isinstance(step.move, Invite)]
        for part in parts:
            if isinstance(part, Invite) and part.friend not in invited:
                yield from about_friend(part.friend)
    recounts = [part for part in parts if isinstance(part, Adjust) and not part.add]
    for part in recounts:
        counted = dict(part.values).get("friendship", 0)
        if counted != table.seats[part.player].tallies.friendship:
            yield from about_friendship(table.setup.names[part.player], counted, part.player)
    if any(isinstance(part, Adjust) and part.source == "event" for part in parts):
        yield from _about_second_rolls(before, after)
    if any(isinstance(part, Adjust) for part in parts):
        already = _symbols_without_friends(before)
        for seat, matching in _symbols_without_friends(after).items():
            if seat not in already:
                has = f"{after.table.setup.names[seat]} has {amount('matching', matching)} but no Garden Friends"
                yield Objection(f"no-friends-{seat}", f"{has}, and only Friends show symbols. Is that right?")


def about_friend(friend: Friend) -> Iterator[Objection]:
    if not friend.reward.friendship:
        yield Objection("no-friendship", "This Garden Friend gives no Friendship. Is that what its card shows?")


def about_friendship(name: str, friendship: int, seat: int = 0) -> Iterator[Objection]:
    if friendship > FAR_BEYOND:
        text = f"{name} has {friendship} Friendship, far beyond the end of the track. Is that right?"
        yield Objection(f"far-beyond-{seat}-{friendship}", text)


def about_corrected_count(before: FleurTable, after: FleurTable) -> Iterator[Objection]:
    """Yield a question if a count takes back the only 10."""
    if before.goal_reached and not after.goal_reached:
        ending = "stays finished" if before.over else "stops here"
        outcome = f"the game {ending if after.over else f'goes on to round {after.round}'}"
        yield Objection("nobody-on-ten", f"Nobody has {GOAL} Friendship in this count. If that is right, {outcome}.")


def event_rolls(game: Replay[FleurTable]) -> Counter[tuple[int, int]]:
    """Count the Event rolls for each (round, seat)."""
    moves = ((step.round, as_played(step.move)) for step in game.steps)
    return Counter((round, move.player) for round, move in moves if isinstance(move, Event))


def _about_second_rolls(before: Replay[FleurTable], after: Replay[FleurTable]) -> Iterator[Objection]:
    """Yield a question for each second Event roll in a round. The rules do not check this for gains."""
    rolls = event_rolls(after)
    for round, seat in rolls - event_rolls(before):
        if rolls[round, seat] > 1:
            rolled = f"{after.table.setup.names[seat]} has already rolled the Event die in round {round}"
            yield Objection(f"second-roll-{round}-{seat}", f"{rolled}. Each player rolls it once a round.")


def _ended_on_the_way(before: Replay[FleurTable], after: Replay[FleurTable]) -> int | None:
    """Return the round in which a catch-up ended the game and then played on with no objection, if it did."""
    steps = after.steps[len(before.steps) :]
    endings = [step.round for step in steps if isinstance(step.move, EndRound) and step.table.over]
    return endings[0] if len(endings) == 1 and not before.table.over and not after.table.over else None


def _nothing_recorded(game: Replay[FleurTable]) -> bool:
    last = next((step for step in reversed(game.steps) if not isinstance(step.move, Seats)), None)
    return not last or last.round < game.table.round


def _symbols_without_friends(game: Replay[FleurTable]) -> dict[int, int]:
    """Return the number of matching symbols of each seat that has some but is known to have no Friends."""
    seats = enumerate(zip(game.table.seats, game.table.known, strict=True))
    return {
        at: seat.tallies.matching
        for at, (seat, known) in seats
        if {"friends", "matching"} <= known and seat.tallies.matching and not seat.tallies.friends
    }
