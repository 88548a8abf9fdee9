"""Opening the files that users name."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from companion.formats.limits import MAX_BYTES, Refusal, over_size
from companion.formats.text import is_read_as_1252, printable

T = TypeVar("T")
# Shows one line to whoever named the file.
Tell = Callable[[str], object]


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


def load(path: str, parse: Callable[[bytes], T], tell: Tell) -> T:
    """Reads and parses a file, and tells of any question about its encoding."""
    with naming(path):
        data = read_bytes(path)
        parsed = parse(data)
    if is_read_as_1252(data):
        tell(f"{printable(path)}: It was read as Windows-1252. If a name looks wrong, save the file as UTF-8.")
    return parsed
