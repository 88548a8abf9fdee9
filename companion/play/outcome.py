"""Whether a game may show its winner, and one line on where it stands."""

from companion.formats.games import FORMATS
from companion.play.game import Game
from companion.rules.table import Table


def settled(game: Game[Table]) -> bool:
    return FORMATS[game.replay.start.game].settled(game.replay, game.row.imported)


def status(game: Game[Table]) -> str:
    table = game.replay.table
    if settled(game):
        return f"{table.verdict} with {table.totals[table.winners[0]]}"
    return "Waiting for the final count" if table.over else f"Round {table.round}"
