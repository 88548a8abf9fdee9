"""Options and output shared by the commands."""

import click

from companion.formats.text import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="PORT",
    show_default=True,
    help="The server's port.",
)


def complain(message: str) -> None:
    """Print an error or warning as one line on standard error."""
    click.echo(f"companion: {printable(' '.join(message.splitlines()))}", err=True)


def print_json(value: object) -> None:
    import json  # Text output does without it, and `companion score` must start quickly.

    click.echo(json.dumps(value))
