"""`companion replay`"""

import click

from companion.cli.common import complain, json_option, print_json
from companion.formats.files import load
from companion.formats.gamefile import parse_game
from companion.formats.games import FORMATS
from companion.formats.limits import UserError
from companion.formats.states import write_state
from companion.rules.words import listed


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def replay(files: tuple[str, ...], as_json: bool) -> int:
    """Print the round summaries and result of game files."""
    status = 0
    for path in files:
        try:
            game = load(path, parse_game, complain).replay
        except UserError as error:
            complain(str(error))
            status = 1
            continue
        if as_json:
            print_json(write_state(game))
            continue
        table = game.table
        body = FORMATS[table.setup.game].report(game)
        flags = (f"Flag on entry {flag.number}: {flag.objection.text}" for flag in game.breaches)
        names = listed(table.setup.names[seat] for seat in table.took_part)
        click.echo("\n".join([f"{table.setup.title}: {names}", *body, *flags, ""]))
    return status
