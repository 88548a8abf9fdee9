"""Whether a game may show its winner, and one line on where it stands."""

from companion.play.game import Game
from companion.rules.fleur.counting import confirmed
from companion.rules.fleur.table import FleurTable


def settled(game: Game) -> bool:
    """La Petite Fleur waits for the final count, unless it came finished in a file."""
    table = game.replay.table
    if not table.over or not isinstance(table, FleurTable):
        return bool(table.over)
    imported = game.row.imported
    return confirmed(game.replay) or (game.replay.steps[-1].number <= imported and game.replay.at(imported).table.over)


def status(game: Game) -> str:
    table = game.replay.table
    if settled(game):
        return f"{table.verdict} with {table.totals[table.winners[0]]}"
    return "Waiting for the final count" if table.over else f"Round {table.round}"
