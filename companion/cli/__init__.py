"""The `companion` command. Each command's module loads only when it is asked for."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from companion import __version__
from companion.cli.common import complain
from companion.formats.limits import UserError

_MODULES = {
    "serve": "serve",
    "score": "score",
    "replay": "replay",
    "games": "games",
    "backup": "backup",
    "restore": "backup",
    "site": "site",
    "deck": "analyze",
    "analyze": "analyze",
}


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULES.get(cmd_name)
        return getattr(import_module(f"companion.cli.{module}"), cmd_name) if module else None


@click.group(cls=Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="companion")
@click.pass_context
def companion(context: click.Context) -> None:
    """A table companion for La Petite Fleur and Sheaf."""
    if not context.invoked_subcommand:
        click.echo(context.get_help())


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line. An expected error becomes one line on standard error and a non-zero exit status."""
    # A name must not crash a terminal that cannot show it.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = companion.main(arguments, "companion", standalone_mode=False)
    except click.ClickException as error:
        complain(error.format_message())
        status = error.exit_code
    except UserError as error:
        complain(str(error))
        status = 1
    except click.Abort:
        status = 130
    except OSError as error:
        complain(os.strerror(error.errno) if error.errno else str(error))
        status = 1
    sys.exit(status)
