"""Options and output shared by the commands."""

from collections.abc import Callable, Iterable
from typing import Any

import click

from companion.formats.deckfile import standard_deck
from companion.formats.files import load_deck
from companion.formats.text import printable
from companion.rules.scoring import Line
from companion.rules.sheaf.deck import PARTIAL, REPEAT, Reading
from companion.rules.sheaf.hand import HandScore

Command = Callable[..., Any]

deck_option = click.option(
    "--deck",
    metavar="FILE",
    envvar="COMPANION_DECK",
    callback=lambda _context, _option, path: load_deck(path) if path else standard_deck(),
    help="A revised Sheaf deck; `companion deck` prints one to start from.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def reading_options(command: Command) -> Command:
    for name, options, help in (
        ("repeat", REPEAT, "Whether a row can score more than once."),
        ("partial", PARTIAL, "Which met milestones of a row score."),
    ):
        choice = click.Choice(list(options), case_sensitive=False)
        default = getattr(Reading(), name)
        command = click.option(f"--{name}", type=choice, default=default, show_default=True, help=help)(command)
    return command


def complain(message: str) -> None:
    click.echo(f"companion: {printable(' '.join(message.splitlines()))}", err=True)


def print_json(value: object) -> None:
    import json  # Text output does without it, and `companion score` must start quickly.

    click.echo(json.dumps(value))


def point_lines(lines: Iterable[Line], indent: int = 2) -> list[str]:
    return [f"{' ' * indent}{f'+{line.points}' if line.points else '0':>3}  {line.text}" for line in lines]


def hand_lines(score: HandScore, indent: int = 2) -> list[str]:
    missed = (Line(0, f"{flower.name}: {text} (worth {worth})") for flower, worth, text in score.missed)
    return point_lines((*score.lines, *missed), indent)
