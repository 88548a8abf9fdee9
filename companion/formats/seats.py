"""A change of seats as JSON, and the checks on any entry that depend on the seats there are so far."""

from collections.abc import Iterable

from companion.formats.fields import Fields
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.formats.setups import read_players, write_players
from companion.formats.text import name_key, quoted
from companion.rules.log import Entry, Redo, SetupChange, Undo, moves_in, players_after
from companion.rules.moves import PlayerMove
from companion.rules.seating import MAX_SEATS, Player, Seats
from companion.rules.table import Setup


def read_seats(fields: Fields, start: Setup) -> Seats:
    given, allowed = fields["order"], start.seats
    if len(items := given.items()) not in allowed:
        given.refuse(f"{start.title} takes {allowed[0]} to {allowed[-1]} players, not {len(items):,}.")
    order = tuple(item.number(0, MAX_SEATS - 1) for item in items)
    if len(set(order)) < len(order):
        given.refuse("it names a seat twice.")
    if "new" in fields and len(fields["new"].items()) > len(order):
        fields["new"].refuse("there are more new players than seats in the order.")
    return Seats(order, read_players(start.game, fields["new"], vars(start)) if "new" in fields else ())


def write_seats(seats: Seats) -> Json:
    return {"order": list(seats.order)} | ({"new": write_players(seats.new)} if seats.new else {})


def seats_ever(count: int, entries: Iterable[Entry]) -> int:
    """No entry can name a seat past this, whatever has been undone."""
    return min(count + sum(len(entry.new) for entry in entries if isinstance(entry, Seats)), MAX_SEATS)


def check_seats(entry: Entry, players: tuple[Player, ...], place: str = "Entry") -> None:
    count = len(players)
    if isinstance(entry, Seats):
        _check_change(entry, players, place)
    elif isinstance(entry, SetupChange) and len(entry.changes.get("players", players)) != count:
        raise Refusal(f"{place}, players: this game has {count} seats, and a correction cannot change their number.")
    for part in moves_in(entry):
        if isinstance(part, PlayerMove) and part.player >= count:
            raise Refusal(f"{place}, player: there is no seat {part.player}; the seats are 0 to {count - 1}.")


def check_every_entry(start: Setup, entries: Iterable[Entry]) -> None:
    """An undo or redo with nothing to act on is left for the replay to report."""
    standing: list[tuple[Player, ...]] = []
    undone: list[tuple[Player, ...]] = []
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, Undo | Redo):
            source, target = (standing, undone) if isinstance(entry, Undo) else (undone, standing)
            if not source:
                return
            target.append(source.pop())
        else:
            players = standing[-1] if standing else start.players
            check_seats(entry, players, f"Entry {number}")
            standing.append(players_after(entry, players))
            undone.clear()


def _check_change(change: Seats, players: tuple[Player, ...], place: str) -> None:
    count = len(players) + len(change.new)
    if count > MAX_SEATS:
        raise Refusal(f"{place}, new: a game has at most {MAX_SEATS} seats in all, and this would make {count}.")
    if max(change.order) >= count:
        raise Refusal(f"{place}, order: there is no seat {max(change.order)}; the seats are 0 to {count - 1}.")
    taken = {name_key(player.name) for player in players}
    for seat, player in enumerate(change.new, len(players)):
        if name_key(player.name) in taken:
            raise Refusal(f"{place}, new: two players have the name {quoted(player.name)}.")
        if seat not in change.order:
            raise Refusal(f"{place}, order: it leaves out {quoted(player.name)}, who takes seat {seat}.")
