"""Log entries as JSON, and the checks on their number and on the seats that they name."""

from collections.abc import Iterable, Sized
from datetime import datetime

from companion.formats.dates import STORED_YEARS
from companion.formats.fields import Fields, Value
from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.formats.limits import MAX_ENTRIES, SCORING_ALLOWANCE, TooLarge, UserError
from companion.formats.setups import read_changes, read_players, write_changes, write_players
from companion.formats.text import name_key, quoted
from companion.rules.log import Amend, Entry, Redo, SetupChange, Undo, moves_in, players_after
from companion.rules.moves import MAX_BATCH, Batch, Finish, Move, OwnCount, PlayerMove
from companion.rules.seating import MAX_SEATS, Player, Seats
from companion.rules.table import Setup

# The stored names of the entries that every game has.
_TYPES: dict[type[Entry], str] = {
    Seats: "seats",
    Batch: "batch",
    SetupChange: "setup",
    Amend: "amend",
    Undo: "undo",
    Redo: "redo",
}
_NO_ROOM = (
    f"A game takes up to {MAX_ENTRIES:,} entries, then {SCORING_ALLOWANCE} more to undo, count, enter hands and finish."
)


def read_entry(value: Value, start: Setup, seats: int | None = None) -> tuple[Entry, str | None]:
    """Read an entry and its optional time. `seats` is the number of seats, if newcomers have joined."""
    fields, game_format = value.fields(), FORMATS[start.game]
    at = read_time(fields["at"]) if "at" in fields else None
    type = fields["type"].choice((*game_format.by_name, *_TYPES.values()))
    common = ("type", "at")
    if type in ("undo", "redo"):
        fields.only(common)
        return Undo() if type == "undo" else Redo(), at
    if type == "setup":
        fields.only((*common, "created", *game_format.correctable))
        created = read_time(fields["created"]) if "created" in fields else None
        changes = read_changes(fields, start, seats)
        if not (changes or created):
            fields.whole.refuse("it corrects nothing; give players, first, rulings or created.")
        return SetupChange(changes, created), at
    if type == "seats":
        fields.only((*common, "order", "new", "first"))
        return read_seats(fields, start), at
    if type == "amend":
        fields.only((*common, "target", "with"))
        struck = "with" in fields.raw and "with" not in fields
        move = None if struck else read_move(fields["with"].fields(), start, seats, also=("batch",))
        return Amend(fields["target"].integer(), move), at
    return read_move(fields, start, seats, common, ("batch",)), at


def read_move(
    fields: Fields, start: Setup, seats: int | None, common: tuple[str, ...] = ("type",), also: tuple[str, ...] = ()
) -> Move:
    """Read one of the game's own moves, or a batch of them if `also` includes "batch"."""
    kinds = FORMATS[start.game].by_name
    type = fields["type"].choice((*kinds, *also))
    if type in kinds:
        kind = kinds[type]
        fields.only((*common, *kind.fields))
        return kind.read(fields, start, seats or len(start.players))
    fields.only((*common, "moves"))
    items = fields["moves"].items(f"{fields.whole.place}, move {{}}")
    if not 1 <= len(items) <= MAX_BATCH:
        fields["moves"].refuse(f"a batch takes 1 to {MAX_BATCH} moves, not {len(items):,}.")
    return Batch(tuple(read_move(item.fields(), start, seats) for item in items))


def read_time(value: Value) -> str:
    text = value.text().strip().upper()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    if not moment or len(text) > 40 or not (text.isascii() and text.isprintable()):
        value.refuse(f"{quoted(value.raw)} is not an ISO 8601 time such as 2026-05-01T18:30:00Z.")
    if moment.year not in STORED_YEARS:
        value.refuse(f"{quoted(value.raw)} is outside the years {STORED_YEARS[0]} to {STORED_YEARS[-1]}.")
    return text


def write_entry(entry: Entry, game: str) -> Json:
    details: Json
    match entry:
        case Undo() | Redo():
            details = {}
        case SetupChange():
            details = write_changes(entry.changes, game) | ({"created": entry.created} if entry.created else {})
        case Amend():
            details = {"target": entry.target, "with": entry.move and write_entry(entry.move, game)}
        case Seats():
            details = write_seats(entry)
        case Batch():
            details = {"moves": [write_entry(move, game) for move in entry.moves]}
        case _:
            return FORMATS[game].kind_of(entry).write(entry)
    return {"type": _TYPES[type(entry)], **details}


def weight(entry: Entry) -> int:
    """Return how much an entry counts toward the limit: its number of moves, and at least 1."""
    return len(moves_in(entry)) or 1


def check_room(used: int, entry: Entry) -> None:
    """Refuse an entry that does not fit in a game whose entries already weigh `used`."""
    if weight(entry) > MAX_BATCH:
        raise UserError(f"One entry takes up to {MAX_BATCH} moves, and this would make {weight(entry)}.")
    parts = moves_in(entry) or (entry,)
    # A count in mid-round has to skip the turns that are left.
    skips = [
        part for part in parts if Finish() in parts and isinstance(part, PlayerMove) and not part.shows_participation
    ]
    scoring = all(isinstance(part, Undo | OwnCount | Finish) or part in skips for part in parts)
    limit = MAX_ENTRIES + SCORING_ALLOWANCE if scoring else MAX_ENTRIES
    if used + weight(entry) > limit:
        raise TooLarge(_NO_ROOM)


def check_length(entries: Sized) -> None:
    """Refuse a log that has too many entries of any kind, before reading them."""
    if len(entries) > MAX_ENTRIES + SCORING_ALLOWANCE:
        raise TooLarge(_NO_ROOM)


def read_seats(fields: Fields, start: Setup) -> Seats:
    given, allowed = fields["order"], start.seats
    if len(items := given.items()) not in allowed:
        given.refuse(f"{start.title} takes {allowed[0]} to {allowed[-1]} players, not {len(items):,}.")
    order = tuple(item.number(0, MAX_SEATS - 1) for item in items)
    if len(set(order)) < len(order):
        given.refuse("it names a seat twice.")
    if "new" in fields and len(fields["new"].items()) > len(order):
        fields["new"].refuse("there are more new players than seats in the order.")
    new = read_players(start.game, fields["new"], vars(start)) if "new" in fields else ()
    first = fields["first"].integer() if "first" in fields else None
    if first is not None and first not in order:
        fields["first"].refuse(f"seat {quoted(first)} is not in the order.")
    return Seats(order, new, first)


def write_seats(seats: Seats) -> Json:
    written = {"order": list(seats.order), "new": write_players(seats.new) or None, "first": seats.first}
    return {name: value for name, value in written.items() if value is not None}


def seats_ever(count: int, entries: Iterable[Entry]) -> int:
    """Return `count` plus every newcomer in the entries, undone or not. No entry can name a higher seat."""
    return min(count + sum(len(entry.new) for entry in entries if isinstance(entry, Seats)), MAX_SEATS)


def check_seats(entry: Entry, players: tuple[Player, ...], place: str = "Entry") -> None:
    """Refuse an entry that does not fit these players, such as a move by a seat that does not exist."""
    count = len(players)
    if isinstance(entry, Seats):
        _check_seat_change(entry, players, place)
    elif isinstance(entry, SetupChange) and len(entry.changes.get("players", players)) != count:
        raise UserError(f"{place}, players: this game has {count} seats, and a correction cannot change their number.")
    for part in moves_in(entry):
        if isinstance(part, PlayerMove) and part.player >= count:
            raise UserError(f"{place}, player: there is no seat {part.player}; the seats are 0 to {count - 1}.")


def check_every_entry(start: Setup, entries: Iterable[Entry]) -> None:
    """Run `check_seats` on a whole log. Stop at an undo or redo with no target, which the replay reports."""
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


def _check_seat_change(change: Seats, players: tuple[Player, ...], place: str) -> None:
    count = len(players) + len(change.new)
    if count > MAX_SEATS:
        raise UserError(f"{place}, new: a game has at most {MAX_SEATS} seats in all, and this would make {count}.")
    if max(change.order) >= count:
        raise UserError(f"{place}, order: there is no seat {max(change.order)}; the seats are 0 to {count - 1}.")
    taken = {name_key(player.name) for player in players}
    for seat, player in enumerate(change.new, len(players)):
        if name_key(player.name) in taken:
            raise UserError(f"{place}, new: two players have the name {quoted(player.name)}.")
        if seat not in change.order:
            raise UserError(f"{place}, order: it leaves out {quoted(player.name)}, who takes seat {seat}.")
