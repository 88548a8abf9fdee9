"""Decode, clean and compare the text that people save and type."""

import re
import unicodedata
from collections.abc import Iterable

from companion.formats.limits import MAX_NAME, UserError

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
# Direction overrides and stray marks come along with pasted names and would reorder the text around them.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# Unicode's default-ignorable characters, and the blank Braille cell, are not drawn. Tags after 🏴 are kept, as they
# choose the flag.
_UNSEEN = re.compile(
    "(🏴[\U000e0020-\U000e007f]+)|[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e"
    "\u2060-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
# Phones' keyboards differ in which apostrophe and hyphen they type.
_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("‐‑‒–—−", "-"))


def decode(data: bytes) -> str:
    """Decode UTF-8, UTF-16, UTF-32 or Windows-1252, and normalise the line ends."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError:
        raise UserError("It is not readable text; save the file as UTF-8.") from None
    # Matching only from the start of a run of carriage returns keeps the time linear.
    return re.sub(r"(?<!\r)\r+\n", "\n", text.lstrip("\ufeff").rstrip("\x1a")).replace("\r", "\n")


def is_read_as_1252(data: bytes) -> bool:
    """Whether `decode` takes the data for Windows-1252, which it cannot tell from other one-byte encodings."""
    return not data.isascii() and _encoding(data) == "cp1252"


def _encoding(data: bytes) -> str:
    import chardet  # Only files need it, and `companion score` must start quickly.

    # In a short file, DOS's end-of-file mark would pass for binary data.
    body = data.rstrip(b"\x1a")
    found = chardet.detect(body, include_encodings=_ENCODINGS, max_bytes=len(body) + 1, compat_names=False)
    return found["encoding"] or "utf-8"


def printable(text: str) -> str:
    """Remove or replace the characters that are unsafe on one line of a terminal."""
    unsafe = ("Cc", "Cs", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(c) in unsafe else c for c in _INVISIBLE.sub("", text))


def quoted(value: object) -> str:
    """Return a user's value in a short, safe form for an error message."""
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "an object"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    text = str(value)
    # An invisible character is shown as a replacement mark, since it may be the cause of the error.
    shown = "".join(c if c.isprintable() else "\ufffd" for c in printable(text[:MAX_NAME]))
    if len(text) > MAX_NAME:
        shown += "…"
    return f"“{shown}”" if isinstance(value, str) else shown


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the known word that is most like `word`, if any is close enough."""
    from difflib import get_close_matches  # Only errors need it, and `companion score` must start quickly.

    matches = get_close_matches(word[:MAX_NAME], list(known), 1, cutoff)
    return matches[0] if matches else None


def clean_name(text: str) -> str:
    """Return a name with its spaces tidied and stray marks removed. Raise `UserError` if it is not valid."""
    name = " ".join(_INVISIBLE.sub("", text).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise UserError(f"A name needs 1 to {MAX_NAME} characters; this one has {len(name)}.")
    if printable(name) != name:
        raise UserError("A name cannot hold control characters.")
    if all(unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in name):
        raise UserError("A name needs at least one visible character.")
    return name


def name_key(name: str) -> str:
    """Return a key that is equal for names that differ only in letter case or in how an accent is encoded."""
    return unicodedata.normalize("NFKC", name).casefold()


def person_key(name: str) -> str:
    """Return a key like `name_key` that also ignores invisible characters and kinds of apostrophe or hyphen.

    Files and the API use the stricter `name_key`, since a stored game may seat both D'Arcy and D’Arcy.
    """
    seen = " ".join(_UNSEEN.sub(r"\1", name).split())
    return name_key(seen.translate(_PLAIN_MARKS))
