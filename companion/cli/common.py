"""Options and output shared by the commands."""

import click

from companion.formats.text import printable

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def complain(message: str) -> None:
    click.echo(f"companion: {printable(' '.join(message.splitlines()))}", err=True)


def print_json(value: object) -> None:
    import json  # Text output does without it, and `companion score` must start quickly.

    click.echo(json.dumps(value))
