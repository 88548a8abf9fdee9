"""Read the files that users name in commands and settings."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from companion.formats.limits import MAX_BYTES, UserError, over_size
from companion.formats.text import is_read_as_1252, printable

T = TypeVar("T")
# A callback that shows a one-line warning to the user.
Warn = Callable[[str], object]


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Re-raise a `UserError` or `OSError` as a `UserError` that starts with the file's name."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{printable(path)}: {error}") from None
    except OSError as error:
        raise UserError(f"{printable(path)}: {error.strerror}.") from None


def read_bytes(path: str) -> bytes:
    """Read a file, or standard input for `-`. Refuse one that is over the size limit."""
    if path == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    else:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise over_size("The file")
    return data


def load(path: str, parse: Callable[[bytes], T], warn: Warn) -> T:
    """Read and parse a file. Warn if it was read as Windows-1252, which may be the wrong encoding."""
    with naming(path):
        data = read_bytes(path)
        parsed = parse(data)
    if is_read_as_1252(data):
        warn(f"{printable(path)}: It was read as Windows-1252. If a name looks wrong, save the file as UTF-8.")
    return parsed
