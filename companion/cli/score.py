"""`companion score`"""

import click

from companion.cli.common import complain, json_option, print_json
from companion.cli.sheaf_options import deck_option, reading_options
from companion.formats.files import load
from companion.formats.limits import UserError
from companion.formats.sheaf_scores import hand_lines
from companion.formats.text import decode
from companion.formats.typed import parse_line
from companion.rules.sheaf.advice import best_swaps, other_rulings
from companion.rules.sheaf.deck import HAND_SIZE, Cards, Deck, Reading, hand_text
from companion.rules.sheaf.hand import score_hand
from companion.rules.words import counted


@click.command()
@click.argument("hand", nargs=-1)
@click.option(
    "--file",
    "path",
    metavar="FILE",
    help="One hand a line, typed or saved from a spreadsheet (CSV or tabs). - is standard input.",
)
@reading_options
@deck_option
@json_option
def score(hand: tuple[str, ...], path: str | None, partial: str, repeat: str, deck: Deck, as_json: bool) -> int:
    """Explain a Sheaf hand, such as: 4 poppies, violet, primrose, cornflower"""
    if bool(hand) == (path is not None):
        raise click.UsageError("Give either a hand or --file.")
    reading = Reading(partial, repeat)
    if path is None:
        _print(*parse_line(" ".join(hand), deck), deck, reading, as_json)
        return 0
    from companion.formats.handfile import read_hands  # Only files need it, and a typed hand must be scored quickly.

    hands = load(path, lambda data: read_hands(decode(data), deck), complain)
    status = 0
    for number, read in hands:
        if isinstance(read, UserError):
            complain(f"line {number}: {read}")
            status = 1
        else:
            _print(*read, deck, reading, as_json)
    return status


def _print(name: str | None, cards: Cards, deck: Deck, reading: Reading, as_json: bool) -> None:
    result = score_hand(deck, cards, reading)
    if as_json:
        from companion.lab.odds import score_report  # Only JSON carries the odds.

        print_json(({"name": name} if name else {}) | score_report(deck, result))
        return
    incomplete = "" if result.complete else f" (incomplete: {len(cards)} of {HAND_SIZE} cards)"
    notes = [
        *(swap.text for swap in best_swaps(deck, cards, reading)),
        f"Rulings used: {reading.text}.",
        *other_rulings(deck, cards, reading),
    ]
    label = f"{name}: " if name else ""
    heading = f"{label}{hand_text(cards)} = {counted(result.total, 'point')}{incomplete}"
    click.echo("\n".join([heading, *hand_lines(result), *(f"  {note}" for note in notes), ""]))
