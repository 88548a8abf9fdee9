"""Whether a stored game has a result, and its status in words."""

from companion.formats.games import FORMATS
from companion.formats.results import result_of, result_text
from companion.play.game import Game
from companion.rules.table import Table


def settled(game: Game[Table]) -> bool:
    """Whether the game is over and any final count is confirmed, so that its result may be shown."""
    return FORMATS[game.replay.start.game].settled(game.replay, game.row.imported)


def status(game: Game[Table]) -> str:
    """Describe the game in a few words for a list: its round, or its winner."""
    table = game.replay.table
    if settled(game):
        return table.verdict if table.undecided else f"{table.verdict} with {table.totals[table.winners[0]]}"
    return "Waiting for the final count" if table.over else f"Round {table.round}"


def result_column(game: Game[Table]) -> str:
    """Return the text of the `result` column, which is written with every change to the log."""
    result = result_of(game.replay) if settled(game) else None
    return result_text(result, game.version)
