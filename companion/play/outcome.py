"""Whether a game may show its winner, and one line on where it stands."""

from companion.play.game import Game
from companion.rules.fleur.counting import confirmed, known_figures
from companion.rules.fleur.rulebook import TALLIES
from companion.rules.fleur.table import FleurTable


def settled(game: Game) -> bool:
    """La Petite Fleur waits for the final count, unless it came finished and counted in a file."""
    table = game.replay.table
    if not table.over or not isinstance(table, FleurTable):
        return bool(table.over)
    return confirmed(game.replay) or _came_finished(game)


def _came_finished(game: Game) -> bool:
    replay, imported = game.replay, game.row.imported
    # Garden Friends only break ties, so a file may leave them out.
    counted = all(set(TALLIES) - {"friends"} <= known.keys() for known in known_figures(replay))
    return counted and replay.steps[-1].number <= imported and bool(replay.at(imported).table.over)


def status(game: Game) -> str:
    table = game.replay.table
    if settled(game):
        return f"{table.verdict} with {table.totals[table.winners[0]]}"
    return "Waiting for the final count" if table.over else f"Round {table.round}"
