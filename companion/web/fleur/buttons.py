"""The moves that La Petite Fleur's buttons record, with the words that templates put on them.

Each button carries its sentence in the log, so that a phone can list a tap that has not been saved.
"""

from companion.rules.fleur.counting import unrecorded_turns
from companion.rules.fleur.moves import Adjust, BeginRound, Buy, Coin, Event, Skip, Trade
from companion.rules.fleur.rulebook import EVENT_FACES, SOURCES, TALLIES, amount, gains
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Entry
from companion.rules.moves import Batch, EndRound, Move
from companion.rules.table import COLOURS


def _predicate(move: Move) -> str:
    """Returns the sentence of a move by seat 0 without the player's name: "rolled +2 Coins." """
    return move.describe([""]).lstrip()


def _addition(tally: str, number: int, source: str | None = None) -> Adjust:
    return Adjust(0, ((tally, number),), add=True, source=source)


TRADING_ROLLS = (*range(1, 10), 0)
EVENT_DIE = [
    {"name": face, "tally": tally, "amount": number, "words": gains(gives), "told": _predicate(Event(0, face))}
    for face, gives in EVENT_FACES.items()
    for tally, number in gives._asdict().items()
    if number
]
FRIEND_GAINS = [
    {"amount": gives.friendship, "told": _predicate(_addition("friendship", gives.friendship, "friend"))}
    for gives in SOURCES["friend"]
]
STEPS = {
    tally: {"less": _predicate(_addition(tally, -1)), "more": _predicate(_addition(tally, 1))} for tally in TALLIES
}
PAWNS = {colour: colour.capitalize() for colour in COLOURS}
UNITS = {tally: amount(tally, 1) for tally in TALLIES}


def turn_moves(table: FleurTable, seat: int | None) -> dict[str, Move]:
    """Returns the moves that are offered to that seat, by button value. Gains, − and + are not among them."""
    if seat is None or table.setup.mode == "track":
        return {"end-round": EndRound()}
    return {
        "coin": Coin(seat),
        "skip": Skip(seat),
        **{f"buy:{card}": Buy(seat, card) for card in ("face-up", "wild")},
        **{f"trade:{drawn}": Trade(seat, drawn) for drawn in TRADING_ROLLS},
        **{f"event:{face}": Event(seat, face) for face in EVENT_FACES},
    }


def with_implied_moves(entry: Entry, table: FleurTable) -> Entry:
    """Adds what quick tracking leaves unsaid: the skips that close a round, or the start of a reopened one."""
    if table.setup.mode != "track":
        return entry
    if isinstance(entry, EndRound) and (skips := unrecorded_turns(table)):
        return Batch((*skips, entry))
    if isinstance(entry, Adjust) and table.reopened:
        return Batch((BeginRound(), entry))
    return entry
