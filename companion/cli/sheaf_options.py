"""The options that Sheaf's commands share."""

from collections.abc import Callable
from typing import Any

import click

from companion.cli.common import complain
from companion.formats.deckfile import load_deck, standard_deck
from companion.rules.sheaf.deck import PARTIAL, REPEAT, Reading

Command = Callable[..., Any]

deck_option = click.option(
    "--deck",
    metavar="FILE",
    envvar="COMPANION_DECK",
    callback=lambda _context, _option, path: load_deck(path, complain) if path else standard_deck(),
    help="A revised Sheaf deck; `companion deck` prints one to start from.",
)


def reading_options(command: Command) -> Command:
    for name, options, help in (
        ("repeat", REPEAT, "Whether a row can score more than once."),
        ("partial", PARTIAL, "Which met milestones of a row score."),
    ):
        choice = click.Choice(list(options), case_sensitive=False)
        default = getattr(Reading(), name)
        command = click.option(f"--{name}", type=choice, default=default, show_default=True, help=help)(command)
    return command
