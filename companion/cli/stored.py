"""`companion games`, `backup` and `restore`"""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from companion import network, settings
from companion.formats.files import naming
from companion.formats.limits import Refusal
from companion.play import backup as backups
from companion.play.library import Library
from companion.play.outcome import status
from companion.rules.words import counted, listed
from companion.store.database import Database, Unavailable
from companion.store.games import newest
from companion.store.tokens import host_token

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="PORT",
    show_default=True,
    help="The server's port.",
)


@contextmanager
def opened() -> Iterator[Database]:
    try:
        with closing(Database(settings.database_url())) as database:
            database.prepare()
            yield database
    except Unavailable as error:
        raise click.ClickException(str(error)) from None


@click.command()
@port_option
@click.option("--url", metavar="ADDRESS", help="Where players reach the app, if not at this machine's address.")
def games(port: int, url: str | None) -> None:
    """List the stored games with their links."""
    base = url.rstrip("/") if url else network.origin(next(iter(network.local_addresses()), "localhost"), port)
    with opened() as database:
        heads = newest(database)
        click.echo(
            f"{counted(len(heads), 'game')}. The host's link, to keep private: {base}/host/{host_token(database)}"
        )
        for game in Library(database).each(heads):
            setup = game.replay.table.setup
            click.echo(f"\n{game.row.created[:10]}  {setup.title}: {listed(setup.names)}. {status(game)}.")
            click.echo(f"  Play:  {base}/games/{game.id}\n  Watch: {base}/watch/{game.row.watch}")


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Save everything to one file. Safe while serving."""
    with opened() as database:
        saved = backups.backup(database)
    with naming(file):
        _check_replaceable(Path(file))
        _write_whole(Path(file), json.dumps(saved))
    click.echo(f"Saved {counted(len(saved['games']), 'game')}. The file holds secret links, so keep it private.")


@click.command()
@click.argument("file")
def restore(file: str) -> None:
    """Add what is missing from a backup, links intact."""
    with naming(file):
        data = Path(file).read_bytes()
    with opened() as database, naming(file):
        report = backups.restore(database, data)
    click.echo(
        f"Added {counted(report.added, 'game')}, extended {report.extended}, and found {report.unchanged} up to date."
    )
    for id in report.differing:
        click.echo(f"Skipped game {id}: the stored game differs from the backup's.")


def _check_replaceable(path: Path) -> None:
    """A slip of the keyboard must not overwrite the database or a game file."""
    if not path.exists():
        return
    if path.is_file():
        with path.open("rb") as old:
            if old.read(10) in (b"", b'{"backup":'):
                return
    raise Refusal("It exists and is not a backup, so it was left alone. Choose another name.")


def _write_whole(path: Path, text: str) -> None:
    """An earlier backup stays until the new one is on disk."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=".backup-")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)
