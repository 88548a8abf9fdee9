"""`companion games`, `backup` and `restore`"""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from companion import network, settings
from companion.cli.backup_file import check_replaceable, keep_if_sounder, write_whole
from companion.cli.common import complain
from companion.formats.dates import played
from companion.formats.files import naming
from companion.formats.limits import Refusal
from companion.formats.spreadsheet import results_csv
from companion.formats.text import printable
from companion.play import backup as backups
from companion.play import listing
from companion.play.library import Library
from companion.play.overview import Summary, finished, summaries
from companion.rules.words import counted, listed
from companion.store.database import Database, Unavailable
from companion.store.tokens import host_token, revoke_hosts

# Seconds. A nightly backup must not wait for ever on a frozen database.
_PATIENCE = 60

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    envvar="PORT",
    show_default=True,
    help="The server's port.",
)


class NoDatabase(Refusal):
    pass


@contextmanager
def opened(creating: bool = True) -> Iterator[Database]:
    try:
        with closing(Database(settings.database_url(), _PATIENCE)) as database:
            if not (creating or database.exists()):
                raise NoDatabase(f"There is no database {_place(database)}. Check COMPANION_DATA_DIR and DATABASE_URL.")
            database.prepare()
            yield database
    except Unavailable as error:
        raise click.ClickException(str(error)) from None


@click.command()
@port_option
@click.option("--url", metavar="ADDRESS", help="Where players reach the app, if not at this machine's address.")
@click.option("--csv", "as_csv", is_flag=True, help="Print the finished games' results as a spreadsheet.")
@click.option("--new-host-link", is_flag=True, help="Replace the host's link. The old one stops working for good.")
def games(port: int, url: str | None, as_csv: bool, new_host_link: bool) -> None:
    """List the stored games with their links."""
    if as_csv and new_host_link:
        raise click.UsageError("Give either --csv or --new-host-link.")
    if as_csv:
        _print_results()
        return
    base = url.rstrip("/") if url else network.origin(next(iter(network.local_addresses()), "localhost"), port)
    # A new link in an empty folder's database would leave the real one working.
    with opened(creating=not new_host_link) as database:
        if new_host_link:
            revoke_hosts(database)
            click.echo("The old host's link no longer works.")
        library = Library(database)
        rows = listing.listed(library, None)
        click.echo(
            f"{counted(len(rows), 'game')}. The host's link, to keep private: {base}/host/{host_token(database)}"
        )
        if not rows:
            click.echo(f"This is the database {_place(database)}.")
        for row in rows:
            for game in summaries(library, [row.head, *row.copies]):
                _print_game(game, base, note="" if game.id == row.head.id else " A copy that does not count.")


def _print_game(game: Summary, base: str, note: str) -> None:
    title = f"{game.setup.title}: {listed(game.setup.names)}" if game.setup else "A game"
    click.echo(f"\n{_when(game.created) if game.created else 'No date'}  {title}. {game.status}.{note}")
    click.echo(f"  Play:  {base}/games/{printable(game.id)}")
    if not game.damaged:
        click.echo(f"  Watch: {base}/watch/{game.watch}")


def _when(created: str) -> str:
    day, time = played(created)
    return f"{day} {time:%H:%M}" if time else str(day)


def _place(database: Database) -> str:
    return f"at {printable(str(database.file))}" if database.file else "of Petal Companion's at DATABASE_URL"


def _print_results() -> None:
    try:
        with opened(creating=False) as database:
            found = list(
                finished(Library(database), None, lambda game: complain(f"{game.name} is damaged, and left out."))
            )
    except NoDatabase as error:
        complain(str(error))
        found = []
    click.echo(results_csv(found), nl=False)


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Save everything to one file. Safe while serving."""
    with opened(creating=False) as database:
        saved = backups.backup(database)
    sound, causes = backups.check(saved)
    damaged = {game["id"] for game in saved["games"]} - sound
    with naming(file):
        check_replaceable(Path(file), saved)
        kept = keep_if_sounder(Path(file), damaged) if damaged else None
        write_whole(Path(file), json.dumps(saved))
    for cause in causes:
        complain(f"Damaged, and saved as it is; restore will skip it. {cause}")
    if kept:
        complain(f"The earlier backup has a sound copy, and is kept as {kept}")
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
        click.echo(f"Skipped game {id}: the stored game differs from the backup's. Erase it to take the backup's.")
    for cause in report.damaged:
        click.echo(f"Skipped as damaged: {printable(cause)}")
