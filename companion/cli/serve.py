"""`companion serve`"""

import io
import os
import socket
import sys
from pathlib import Path

import click
import segno

from companion import gunicorn_settings, network
from companion.cli.common import port_option
from companion.cli.database import opened
from companion.formats.deckfile import load_deck
from companion.formats.limits import UserError
from companion.formats.text import quoted
from companion.store.tokens import host_token, secret_key

WINDOWS = sys.platform == "win32"


@click.command()
@click.option("--host", default="0.0.0.0", show_default=True, help="127.0.0.1 keeps the app to this computer.")
@port_option
@click.option("--deck", type=click.Path(dir_okay=False), envvar="COMPANION_DECK", help="A revised Sheaf deck.")
def serve(host: str, port: int, deck: str | None) -> None:
    """Run the app, and print its address and a QR code."""
    if deck:
        os.environ["COMPANION_DECK"] = str(Path(deck).resolve())
        # The deck is only validated here. The app warns about its encoding when it reads the file again.
        load_deck(os.environ["COMPANION_DECK"], warn=lambda _: None)
    with opened() as database:
        secret_key(database)
        token = host_token(database)
        location = database.file or "PostgreSQL"
    listener = _listen(host, port)
    announce(host, listener.getsockname()[1], token)
    click.echo(f"Games are kept in {location}. Press Ctrl+C to stop.")
    _run(listener)


def announce(host: str, port: int, token: str) -> None:
    """Print the app's address and QR code, and the host's link if the output is a terminal."""
    everywhere = network.is_everywhere(host)
    addresses = network.local_addresses() if everywhere else [host]
    best, *others = [network.origin(address, port) for address in addresses or ["localhost"]]
    click.echo(f"Petal Companion is at {best}")
    if not addresses:
        click.echo("This computer is on no network, so phones cannot reach it yet.")
    elif network.is_loopback(host):
        click.echo("Only this computer can reach it.")
    else:
        click.echo("Any phone on the same network can reach it. Scan this code:")
    _print_qr_code(best)
    if others:
        click.echo(f"If a phone cannot connect, try {' or '.join(others)}")
    # Output that is not a terminal is usually a log, which outlives the evening and has other readers.
    if sys.stdout.isatty():
        click.echo(f"The host's link lists every game, so keep it private: {best}/host/{token}")
    else:
        click.echo("For the host's link, which lists every game, run: companion games")


def _print_qr_code(address: str) -> None:
    code, drawn = segno.make_qr(address), io.StringIO()
    if "utf" not in (sys.stdout.encoding or "").lower():
        code.terminal(border=2)
        return
    # Half blocks make the code half as tall. They draw its light squares, so a light terminal would invert it.
    code.terminal(drawn, compact=True, border=2)
    for line in drawn.getvalue().splitlines():
        # The classic Windows console prints colour codes as text, and is light on dark already. segno's own way
        # for it changes colour without flushing, so each line would come out in one colour.
        click.echo(line if WINDOWS else click.style(line, fg="bright_white", bg="black"))


def _listen(host: str, port: int) -> socket.socket:
    """Bind the socket before the server starts, so that a busy port is a clear error and --port 0 can be shown."""
    try:
        family, *_, address = socket.getaddrinfo(host or "0.0.0.0", port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise UserError(
            f"Cannot listen on {quoted(host)}, port {port}: {cause}. Try another --port or --host."
        ) from None


def _run(listener: socket.socket) -> None:
    if WINDOWS:
        from companion.cli import run_waitress

        run_waitress.run(listener)
        return
    # gunicorn runs in a fresh process, because forking one that has used the database is unsafe on macOS.
    listener.set_inheritable(True)
    sys.stdout.flush()
    settings = Path(gunicorn_settings.__file__)
    options = [
        f"--config={settings}",
        f"--pythonpath={settings.parents[1]}",
        f"--bind=fd://{listener.fileno()}",
        "--preload",
        "--log-level=warning",
    ]
    script = Path(__file__).with_name("run_gunicorn.py")
    os.execv(sys.executable, [sys.executable, "-P", str(script), *options, "companion.web:create_for_forking()"])
