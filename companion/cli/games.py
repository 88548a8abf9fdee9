"""`companion games`"""

import click

from companion import network
from companion.cli.common import complain, port_option
from companion.cli.database import NoDatabase, location, opened
from companion.formats.dates import played
from companion.formats.results import results_csv
from companion.formats.text import printable
from companion.play import overview
from companion.play.damage import Damaged
from companion.play.library import Library
from companion.play.overview import Summary, finished, summaries
from companion.rules.words import counted, listed
from companion.store.tokens import host_token, revoke_hosts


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
    base = url.rstrip("/") if url else _local_origin(port)
    # new-host-link must not create a database, since a wrong folder would leave the real link working.
    with opened(creating=not new_host_link) as database:
        if new_host_link:
            revoke_hosts(database)
            click.echo("The old host's link no longer works.")
        library = Library(database)
        rows = overview.listed(library, None)
        click.echo(
            f"{counted(len(rows), 'game')}. The host's link, to keep private: {base}/host/{host_token(database)}"
        )
        if not rows:
            click.echo(f"This is the database {location(database)}.")
        for row in rows:
            for game in summaries(library, [row.head, *row.copies]):
                _print_game(game, base, note="" if game.id == row.head.id else " A copy that does not count.")


def _local_origin(port: int) -> str:
    addresses = network.local_addresses()
    return network.origin(addresses[0] if addresses else "localhost", port)


def _report_damaged(game: Damaged) -> None:
    complain(f"{game.name} is damaged, and left out.")


def _print_game(game: Summary, base: str, note: str) -> None:
    title = f"{game.setup.title}: {listed(game.setup.names)}" if game.setup else "A game"
    click.echo(f"\n{_when(game.created) if game.created else 'No date'}  {title}. {game.status}.{note}")
    click.echo(f"  Play:  {base}/games/{printable(game.id)}")
    if not game.damaged:
        click.echo(f"  Watch: {base}/watch/{game.watch}")


def _when(created: str) -> str:
    day, time = played(created)
    return f"{day} {time:%H:%M}" if time else str(day)


def _print_results() -> None:
    try:
        with opened(creating=False) as database:
            found = list(finished(Library(database), None, _report_damaged))
    except NoDatabase as error:
        complain(str(error))
        found = []
    click.echo(results_csv(found), nl=False)
