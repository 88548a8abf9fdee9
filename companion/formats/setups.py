"""A game's set-up as JSON: players, who starts, rulings, and each game's extras."""

from collections.abc import Iterable, Mapping
from typing import Any

from companion.formats.fields import Fields, Value
from companion.formats.game_format import DefaultDeck
from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.formats.text import name_key, quoted
from companion.rules.table import COLOURS, Player, Setup


def read_setup(game: str, fields: Fields, default_deck: DefaultDeck = None) -> Setup:
    game_format = FORMATS[game]
    kind, seats = game_format.setup, len(fields["players"].items())
    if seats not in kind.seats:
        fields["players"].refuse(f"{kind.title} takes {kind.seats[0]} to {kind.seats[-1]} players, not {seats}.")
    values = _read_values(game, fields, seats, _read_options(game, fields))
    return kind(**values, **game_format.read_fixed(fields, default_deck))


def read_changes(fields: Fields, start: Setup, seats: int | None = None) -> Json:
    """Read the set-up attributes that a `setup` entry corrects."""
    original = len(start.players)
    seats = seats or original
    if "players" in fields and not original <= len(fields["players"].items()) <= seats:
        fields["players"].refuse(f"this game has {seats} seats, and their number cannot change.")
    return _read_values(start.game, fields, original, vars(start))


def write_setup(setup: Setup) -> Json:
    game_format = FORMATS[setup.game]
    values = {name: getattr(setup, name) for name in ("players", "first", *game_format.options, *game_format.rulings)}
    return {"game": setup.game, **write_changes(values, setup.game), **game_format.write_fixed(vars(setup))}


def write_changes(changes: Mapping[str, Any], game: str) -> Json:
    ruled = FORMATS[game].rulings
    written = {name: value for name, value in changes.items() if name not in ruled}
    if "players" in changes:
        written["players"] = write_players(changes["players"])
    if rulings := {name: changes[name] for name in ruled if name in changes}:
        written["rulings"] = rulings
    return written


def write_players(players: Iterable[Player]) -> list[Json]:
    return [{name: value for name, value in vars(player).items() if value} for player in players]


def _read_values(game: str, fields: Fields, seats: int, options: Json) -> Json:
    values: Json = {}
    if "players" in fields:
        values["players"] = read_players(game, fields["players"], options)
    if "first" in fields:
        values["first"] = fields["first"].seat(seats)
    values |= _read_options(game, fields)
    if "rulings" in fields:
        readers = FORMATS[game].rulings
        rulings = fields["rulings"].fields(readers)
        values |= {name: read(rulings[name]) for name, read in readers.items() if name in rulings}
    return values


def _read_options(game: str, fields: Fields) -> Json:
    return {name: read(fields[name]) for name, read in FORMATS[game].options.items() if name in fields}


def read_players(game: str, value: Value, options: Json) -> tuple[Player, ...]:
    game_format = FORMATS[game]
    players: dict[str, Player] = {}
    for item in value.items(f"{value.place.removesuffix('s')} {{}}"):
        fields = item.fields(("name", *game_format.player_fields, "colour"))
        name = fields["name"].name()
        if name_key(name) in players:
            item.refuse(f"two players have the name {quoted(name)}.")
        more = game_format.read_player(fields, options)
        colour = fields["colour"].choice(COLOURS) if "colour" in fields else None
        players[name_key(name)] = Player(name, colour=colour, **more)
    return tuple(players.values())
