"""`companion replay`"""

from collections.abc import Iterator

import click

from companion.cli.common import complain, hand_lines, json_option, point_lines, print_json
from companion.formats.deckfile import standard_deck
from companion.formats.files import naming, read_bytes
from companion.formats.gamefile import parse_game
from companion.formats.limits import Refusal
from companion.formats.states import write_state
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import amount
from companion.rules.fleur.table import FleurTable
from companion.rules.replay import Replay
from companion.rules.sheaf.deck import hand_text
from companion.rules.sheaf.table import SheafTable
from companion.rules.table import Table
from companion.rules.words import listed, ordinal


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
def replay(files: tuple[str, ...], as_json: bool) -> int:
    """Print the round summaries and result of game files."""
    status = 0
    for path in files:
        try:
            with naming(path):
                game = parse_game(read_bytes(path), standard_deck()).replay
        except Refusal as error:
            complain(str(error))
            status = 1
            continue
        if as_json:
            print_json(write_state(game))
            continue
        table = game.table
        body = _sheaf(table) if isinstance(table, SheafTable) else _fleur(game)
        flags = (f"Flag on entry {flag.number}: {flag.objection.text}" for flag in game.flags)
        click.echo("\n".join([f"{table.setup.title}: {listed(table.setup.names)}", *body, *flags, ""]))
    return status


def _fleur(game: Replay[FleurTable]) -> Iterator[str]:
    table = game.table
    shown = tracked(table.setup)
    for round in summaries(game) if shown else []:
        yield f"Round {round.number}{'' if round.closed else ' (in play)'}"
        for name, own in zip(table.setup.names, round.players, strict=True):
            tallies = ", ".join(amount(tally, getattr(own.tallies, tally)) for tally in shown)
            yield f"  {name}: {'; '.join([tallies, *own.doings])}"
    yield _outcome(table)
    for seat in table.ranking:
        yield _standing(table, seat)
        yield from point_lines(table.scores[seat].lines, 4)
    yield from table.tiebreaks


def _sheaf(table: SheafTable) -> Iterator[str]:
    yield f"Rulings used: {table.setup.reading.text}."
    for number, deal in enumerate(table.deals, 1):
        yield f"Round {number}"
        for name, hand, points in zip(table.setup.names, deal.hands, deal.points, strict=True):
            yield f"  {name}: {f'{hand_text(hand.cards)} = {points}' if hand else 'no hand entered'}"
            yield from hand_lines(table.setup.score(hand), 4) if hand else ()
    yield _outcome(table)
    yield from (_standing(table, seat) for seat in table.ranking)


def _outcome(table: Table) -> str:
    if table.over:
        return f"{table.verdict}."
    turn = "" if table.next is None else f"; {table.setup.names[table.next]} is next"
    return f"The game is not over{turn}. If it ended now:"


def _standing(table: Table, seat: int) -> str:
    return f"  {ordinal(table.places[seat])}  {table.setup.names[seat]}: {table.totals[seat]}"
