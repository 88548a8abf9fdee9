"""A game's state as JSON."""

from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.rules.replay import Replay
from companion.rules.table import Table


def write_state(game: Replay[Table]) -> Json:
    table, game_format = game.table, FORMATS[game.start.game]
    return {
        "game": table.setup.game,
        "version": game.version,
        "round": table.round,
        "order": list(table.order),
        "next": table.next,
        "over": table.over,
        "winners": list(table.winners),
        **game_format.write_table(table),
        "flags": [
            {"entry": number, "code": objection.code, "text": objection.text} for number, _, objection in game.flags
        ],
        "players": [
            {"name": name, "place": place, **more}
            for name, place, more in zip(table.setup.names, table.places, game_format.write_seats(game), strict=True)
        ],
    }
