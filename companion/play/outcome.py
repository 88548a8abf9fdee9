"""Whether a game may show its result, and one line on where it stands."""

from companion.formats.games import FORMATS
from companion.formats.results import result_of, result_text
from companion.play.game import Game
from companion.rules.table import Table


def settled(game: Game[Table]) -> bool:
    return FORMATS[game.replay.start.game].settled(game.replay, game.row.imported)


def status(game: Game[Table]) -> str:
    table = game.replay.table
    if settled(game):
        return table.verdict if table.undecided else f"{table.verdict} with {table.totals[table.winners[0]]}"
    return "Waiting for the final count" if table.over else f"Round {table.round}"


def kept_result(game: Game[Table]) -> str:
    """What is stored beside the log, with every change to it."""
    return result_text(result_of(game.replay) if settled(game) else None, game.version)
