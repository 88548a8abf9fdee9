"""La Petite Fleur's own moves, as JSON."""

from collections.abc import Collection

from companion.formats.fields import Fields, Value
from companion.formats.jsontext import Json
from companion.formats.limits import MAX_SMALL_NUMBER
from companion.rules.fleur.moves import Adjust, Buy, Coin, Event, Invite, Skip, Trade
from companion.rules.fleur.rulebook import (
    CARDS,
    EVENT_FACES,
    MAX_TALLY,
    REWARDS,
    SYMBOLS,
    TALLIES,
    Friend,
    Tallies,
)
from companion.rules.moves import PlayerMove

FRIEND_FIELDS = ("name", "symbols", "reward")
# Each type of move, and its fields besides `type` and `player`.
MOVES = {
    "coin": (),
    "skip": (),
    "buy": ("card",),
    "event": ("face",),
    "trade": ("drawn",),
    "invite": FRIEND_FIELDS,
    "adjust": ("set", "add"),
}


def read_move(type: str, player: int, fields: Fields) -> PlayerMove:
    match type:
        case "coin":
            return Coin(player)
        case "skip":
            return Skip(player)
        case "buy":
            return Buy(player, fields["card"].choice(CARDS))
        case "event":
            return Event(player, fields["face"].choice(EVENT_FACES))
        case "trade":
            return Trade(player, fields["drawn"].number(0, MAX_SMALL_NUMBER))
        case "invite":
            return Invite(player, read_friend(fields))
        case _:
            return _read_adjust(player, fields)


def write_details(move: PlayerMove) -> Json:
    match move:
        case Buy():
            return {"card": move.card}
        case Event():
            return {"face": move.face}
        case Trade():
            return {"drawn": move.drawn}
        case Invite():
            return write_friend(move.friend)
        case Adjust():
            return {"add" if move.add else "set": dict(move.values)}
        case _:
            return {}


def read_friend(fields: Fields) -> Friend:
    symbols = tuple(pair for pair in _numbers(fields["symbols"], SYMBOLS, 0, MAX_SMALL_NUMBER) if pair[1])
    if not symbols:
        fields["symbols"].refuse("a Garden Friend shows at least one symbol.")
    reward = _numbers(fields["reward"], REWARDS, 0, MAX_SMALL_NUMBER) if "reward" in fields else ()
    named = "name" in fields and fields["name"].text().strip()
    return Friend(fields["name"].name() if named else "", symbols, Tallies(**dict(reward)))


def write_friend(friend: Friend) -> Json:
    reward = {name: number for name, number in friend.reward._asdict().items() if number}
    return ({"name": friend.name} if friend.name else {}) | {
        "symbols": dict(friend.symbols),
        "reward": reward,
    }


def _read_adjust(player: int, fields: Fields) -> Adjust:
    add = "add" in fields
    if add == ("set" in fields):
        fields.whole.refuse("an adjustment takes either “set” or “add”.")
    given = fields["add" if add else "set"]
    values = _numbers(given, TALLIES, -MAX_TALLY if add else 0, MAX_TALLY)
    if not values:
        given.refuse("it names no tally.")
    return Adjust(player, values, add)


def _numbers(value: Value, names: Collection[str], lowest: int, highest: int) -> tuple[tuple[str, int], ...]:
    fields = value.fields(names)
    return tuple((name, fields[name].number(lowest, highest)) for name in names if name in fields.raw)
