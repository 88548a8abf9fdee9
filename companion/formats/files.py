"""Opening the files that users name."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.formats.deckfile import parse_deck
from companion.formats.limits import MAX_BYTES, Refusal, over_size
from companion.formats.text import printable
from companion.rules.sheaf.deck import Deck


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Puts the file's name before whatever goes wrong with it."""
    try:
        yield
    except Refusal as error:
        raise Refusal(f"{printable(path)}: {error}") from None
    except OSError as error:
        raise Refusal(f"{printable(path)}: {error.strerror}.") from None


def read_bytes(path: str) -> bytes:
    """The file, or standard input for `-`, up to the size limit."""
    if path == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    else:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise over_size("The file")
    return data


def load_deck(path: str) -> Deck:
    with naming(path):
        return parse_deck(read_bytes(path))
