"""Text as people save and type it."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

from companion.formats.limits import MAX_NAME, Refusal

# UTF-32's marks come first, since one of them starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Direction overrides and stray marks come along with pasted names and would reorder the text around them.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        raise Refusal(f"Byte {error.start + 1} is not readable text; save the file as UTF-8.") from None
    return re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "utf-8" if data.startswith(codecs.BOM_UTF8) else "cp1252"
    return "utf-8"


def printable(text: str) -> str:
    """Safe on one line of a terminal."""
    unsafe = ("Cc", "Cs", "Zl", "Zp")
    return "".join("\ufffd" if unicodedata.category(c) in unsafe else c for c in _INVISIBLE.sub("", text))


def quoted(value: object) -> str:
    """A user's value, short and harmless, for an error message."""
    if isinstance(value, dict | list):
        return "a list" if isinstance(value, list) else "an object"
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    text = str(value)
    text = printable(text[:MAX_NAME]) + ("…" if len(text) > MAX_NAME else "")
    return f"“{text}”" if isinstance(value, str) else text


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    from difflib import get_close_matches  # Only errors need it, and `companion score` must start quickly.

    return next(iter(get_close_matches(word[:MAX_NAME], list(known), 1, cutoff)), None)


def clean_name(text: str) -> str:
    name = " ".join(_INVISIBLE.sub("", text).split())
    if not 1 <= len(name) <= MAX_NAME:
        raise Refusal(f"A name needs 1 to {MAX_NAME} characters; this one has {len(name)}.")
    if printable(name) != name:
        raise Refusal("A name cannot hold control characters.")
    if all(unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in name):
        raise Refusal("A name needs at least one visible character.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case or in how an accent is encoded."""
    return unicodedata.normalize("NFKC", name).casefold()
