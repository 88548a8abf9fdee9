"""What a La Petite Fleur table's buttons record, and how the log will tell it."""

from collections.abc import Sequence

from companion.rules.fleur.counting import unrecorded_turns
from companion.rules.fleur.moves import Adjust, BeginRound, Buy, Coin, Event, Invite, Placement, Skip, Trade
from companion.rules.fleur.rulebook import EVENT_FACES, SOURCES, Friend
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Entry
from companion.rules.moves import Batch, EndRound, Move

TRADING_ROLLS = (*range(1, 10), 0)


def buttons(table: FleurTable, seat: int | None) -> dict[str, Move]:
    """The moves that one button makes, by its value. Those that only add are left to static/js/fleur/steps.js."""
    return {"end-round": EndRound()} if seat is None or table.setup.mode == "track" else {**placements(seat)}


def sentences(table: FleurTable, seat: int | None) -> dict[str, str]:
    """How the log will tell each button's move, which a phone needs in order to list a tap that is not saved."""
    return {value: move.told(table.setup.names) for value, move in buttons(table, seat).items()}


def placements(seat: int) -> dict[str, Placement]:
    return {
        "coin": Coin(seat),
        "skip": Skip(seat),
        **{f"buy:{card}": Buy(seat, card) for card in ("face-up", "wild")},
        **{f"trade:{drawn}": Trade(seat, drawn) for drawn in TRADING_ROLLS},
        **events(seat),
    }


def events(seat: int) -> dict[str, Placement]:
    return {f"event:{face}": Event(seat, face) for face in EVENT_FACES}


def gains(seat: int, source: str) -> dict[str, Adjust]:
    """Quick tracking's buttons for one source, by value."""
    amounts = (pair for gives in SOURCES[source] for pair in gives._asdict().items() if pair[1])
    return {f"add:{seat}:{tally}:{by}:{source}": step(seat, tally, by, source) for tally, by in amounts}


def step(seat: int, tally: str, by: int, source: str | None = None) -> Adjust:
    return Adjust(seat, ((tally, by),), add=True, source=source)


def invitation(friend: Friend, seat: int, names: Sequence[str]) -> str:
    return Invite(seat, friend).told(names)


def in_context(entry: Entry, table: FleurTable) -> Entry:
    """Quick tracking makes no placements to finish a round with, or to open one."""
    if table.setup.mode == "track" and isinstance(entry, EndRound) and (skips := unrecorded_turns(table)):
        return Batch((*skips, entry))
    if table.setup.mode == "track" and table.reopened and isinstance(entry, Adjust):
        return Batch((BeginRound(), entry))
    return entry
