"""A game's set-up as JSON: players, who starts, rulings, and each game's extras."""

from collections.abc import Mapping
from typing import Any

from companion.formats.deckfile import read_deck, write_deck
from companion.formats.fields import Fields, Value
from companion.formats.jsontext import Json
from companion.formats.text import name_key, quoted
from companion.rules.fleur.rulebook import LIKES
from companion.rules.fleur.table import MODES, FleurSetup
from companion.rules.sheaf.deck import PARTIAL, REPEAT, Deck
from companion.rules.sheaf.table import SheafSetup
from companion.rules.table import COLOURS, Player, Setup

GAMES: dict[str, type[Setup]] = {"fleur": FleurSetup, "sheaf": SheafSetup}
# What a `setup` entry may correct.
CORRECTABLE = {"fleur": ("players", "first", "rulings", "mode"), "sheaf": ("players", "first", "rulings")}
FIELDS = {"fleur": CORRECTABLE["fleur"], "sheaf": (*CORRECTABLE["sheaf"], "deck")}
_RULINGS = {"fleur": ("wild_matches",), "sheaf": ("partial", "repeat")}


def read_setup(game: str, fields: Fields, default_deck: Deck) -> Setup:
    kind = GAMES[game]
    seats = len(fields["players"].items())
    if seats not in kind.seats:
        fields["players"].refuse(f"{kind.title} takes {kind.seats[0]} to {kind.seats[-1]} players, not {seats}.")
    scored_only = "mode" in fields and fields["mode"].choice(MODES) == "score"
    values = _read_values(game, fields, seats, scored_only)
    if game == "sheaf":
        values["deck"] = read_deck(Value(fields["deck"].raw, "Deck")) if "deck" in fields else default_deck
    return kind(**values)


def read_changes(fields: Fields, start: Setup) -> dict[str, Any]:
    seats = len(start.players)
    if "players" in fields and len(fields["players"].items()) != seats:
        fields["players"].refuse(f"this game has {seats} seats, and their number cannot change.")
    scored_only = isinstance(start, FleurSetup) and start.mode == "score"
    changes = _read_values(start.game, fields, seats, scored_only)
    if not changes:
        fields.whole.refuse("it corrects nothing; give players, first or rulings.")
    return changes


def write_setup(setup: Setup) -> Json:
    names = [name for name in CORRECTABLE[setup.game] if name != "rulings"] + list(_RULINGS[setup.game])
    written = {
        "game": setup.game,
        **write_changes({name: getattr(setup, name) for name in names}, setup.game),
    }
    return written | ({"deck": write_deck(setup.deck)} if isinstance(setup, SheafSetup) else {})


def write_changes(changes: Mapping[str, Any], game: str) -> Json:
    written = {name: value for name, value in changes.items() if name not in _RULINGS[game]}
    if "players" in changes:
        written["players"] = [{key: v for key, v in vars(player).items() if v} for player in changes["players"]]
    if rulings := {name: changes[name] for name in _RULINGS[game] if name in changes}:
        written["rulings"] = rulings
    return written


def _read_values(game: str, fields: Fields, seats: int, scored_only: bool) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if "players" in fields:
        values["players"] = _read_players(game, fields["players"], scored_only)
    if "first" in fields:
        values["first"] = fields["first"].seat(seats)
    if "mode" in fields:
        values["mode"] = fields["mode"].choice(MODES)
    if "rulings" in fields:
        rulings = fields["rulings"].fields(_RULINGS[game])
        if "wild_matches" in rulings:
            values["wild_matches"] = rulings["wild_matches"].flag()
        for name, options in (("partial", PARTIAL), ("repeat", REPEAT)):
            if name in rulings:
                values[name] = rulings[name].choice(options)
    return values


def _read_players(game: str, value: Value, scored_only: bool) -> tuple[Player, ...]:
    players: dict[str, Player] = {}
    for item in value.items(f"{value.place.removesuffix('s')} {{}}"):
        fields = item.fields(("name", "likes", "colour") if game == "fleur" else ("name", "colour"))
        name = fields["name"].name()
        if name_key(name) in players:
            item.refuse(f"two players have the name {quoted(name)}.")
        # A game that is only scored counts matching symbols without saying which they are.
        has_likes = "likes" in fields or (game == "fleur" and not scored_only)
        likes = fields["likes"].choice(LIKES) if has_likes else None
        colour = fields["colour"].choice(COLOURS) if "colour" in fields else None
        players[name_key(name)] = Player(name, likes, colour)
    return tuple(players.values())
