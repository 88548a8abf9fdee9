"""Log entries as JSON, and the limit on how many a game may have."""

from datetime import datetime

from companion.formats import fleur, sheaf
from companion.formats.fields import Fields, Value
from companion.formats.jsontext import Json
from companion.formats.limits import MAX_ENTRIES, SCORING_ALLOWANCE, TooLarge
from companion.formats.setups import CORRECTABLE, read_changes, write_changes
from companion.formats.text import quoted
from companion.rules.log import Amend, Entry, Redo, SetupChange, Undo
from companion.rules.moves import MAX_BATCH, Batch, EndRound, Finish, Move, OwnCount, PlayerMove
from companion.rules.sheaf.table import SheafSetup
from companion.rules.table import Setup

_OWN_MOVES = {"fleur": fleur.MOVES, "sheaf": sheaf.MOVES}
_CLOSINGS = {"end-round": EndRound(), "finish": Finish()}


def read_entry(value: Value, start: Setup) -> tuple[Entry, str | None]:
    """An entry, and its time if it has one."""
    fields = value.fields()
    at = read_time(fields["at"]) if "at" in fields else None
    type = fields["type"].choice((*_OWN_MOVES[start.game], *_CLOSINGS, "batch", "setup", "amend", "undo", "redo"))
    common = ("type", "at")
    if type in ("undo", "redo"):
        fields.only(common)
        return Undo() if type == "undo" else Redo(), at
    if type == "setup":
        return SetupChange(read_changes(fields.only((*common, *CORRECTABLE[start.game])), start)), at
    if type == "amend":
        fields.only((*common, "target", "with"))
        struck = "with" in fields.raw and "with" not in fields
        move = None if struck else _read_move(fields["with"].fields(), start, ("type",), ("batch",))
        return Amend(fields["target"].integer(), move), at
    return _read_move(fields, start, common, ("batch",)), at


def _read_move(fields: Fields, start: Setup, common: tuple[str, ...], also: tuple[str, ...] = ()) -> Move:
    own = _OWN_MOVES[start.game]
    type = fields["type"].choice((*own, *_CLOSINGS, *also))
    if type in _CLOSINGS:
        fields.only(common)
        return _CLOSINGS[type]
    if type == "batch":
        items = fields.only((*common, "moves"))["moves"].items(f"{fields.whole.place}, move {{}}")
        if not 1 <= len(items) <= MAX_BATCH:
            fields["moves"].refuse(f"a batch takes 1 to {MAX_BATCH} moves, not {len(items):,}.")
        return Batch(tuple(_read_move(item.fields(), start, ("type",)) for item in items))
    player = fields.only((*common, "player", *own[type]))["player"].seat(len(start.players))
    if isinstance(start, SheafSetup):
        return sheaf.read_move(type, player, fields, start.deck)
    return fleur.read_move(type, player, fields)


def read_time(value: Value) -> str:
    text = value.text().strip().upper()
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        moment = None
    # Outside these years, moving a time to the local zone fails on some systems.
    if not moment or not 1971 <= moment.year < 3000 or len(text) > 40 or not (text.isascii() and text.isprintable()):
        value.refuse(f"{quoted(value.raw)} is not an ISO 8601 time such as 2026-05-01T18:30:00Z.")
    return text


def write_entry(entry: Entry, game: str) -> Json:
    written: Json = {"type": type_of(entry)}
    match entry:
        case SetupChange():
            written |= write_changes(entry.changes, game)
        case Amend():
            written |= {"target": entry.target, "with": entry.move and write_entry(entry.move, game)}
        case Batch():
            written["moves"] = [write_entry(move, game) for move in entry.moves]
        case PlayerMove():
            written |= {"player": entry.player, **(fleur if game == "fleur" else sheaf).write_details(entry)}
    return written


def type_of(entry: Entry) -> str:
    name = type(entry).__name__
    return {"EndRound": "end-round", "SetupChange": "setup"}.get(name, name.lower())


def weight(entry: Entry) -> int:
    """What an entry counts toward the limit: the moves in it, and at least one."""
    move = entry.move if isinstance(entry, Amend) else entry
    return len(move.parts) if isinstance(move, Move) else 1


def check_room(used: int, entry: Entry) -> None:
    parts = entry.parts if isinstance(entry, Move) else (entry,)
    scoring = all(isinstance(part, Undo | OwnCount | Finish) for part in parts)
    if used + weight(entry) > MAX_ENTRIES + SCORING_ALLOWANCE * scoring:
        raise TooLarge(
            f"A game takes up to {MAX_ENTRIES:,} entries, then {SCORING_ALLOWANCE} more "
            "to undo, count, enter hands and finish."
        )
