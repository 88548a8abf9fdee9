"""Text as people save and type it."""

import re
import unicodedata
from collections.abc import Iterable
from math import inf

from companion.formats.limits import MAX_NAME, Refusal

# The promised encodings, with how far each is doubted when the bytes fit several.
_DOUBT = {"utf_8": 0, "utf_16": 0, "utf_32": 0, "cp1252": 1, "utf_16_le": 2, "utf_16_be": 2}
# Direction overrides and stray marks come along with pasted names and would reorder the text around them.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# Phones' keyboards differ in which apostrophe and hyphen they type.
_PLAIN_MARKS = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("‐‑‒–—−", "-"))


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""
    from charset_normalizer import from_bytes  # Only files need it, and `companion score` must start quickly.

    # Its own ranking goes by how usual the text looks: it refuses “rose” in curly quotes, and garbles 4×ivy in UTF-8.
    fits = from_bytes(data, cp_isolation=list(_DOUBT), threshold=inf, preemptive_behaviour=False)
    text = min(fits, key=lambda fit: ("\0" in str(fit)[:2], _DOUBT[fit.encoding]), default=None)
    if text is None:
        raise Refusal("It is not readable text; save the file as UTF-8.")
    return re.sub(r"\r+\n|\r", "\n", str(text).lstrip("\ufeff").rstrip("\x1a"))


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
    # An unseen character may be the very reason for the refusal.
    text = "".join(c if c.isprintable() else "\ufffd" for c in printable(text[:MAX_NAME])) + (
        "…" if len(text) > MAX_NAME else ""
    )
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


def person_key(name: str) -> str:
    """Also equal for D'Arcy and D’Arcy. Files and the API go by `name_key`, since stored games may seat both."""
    return name_key(name.translate(_PLAIN_MARKS))
