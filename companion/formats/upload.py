"""Read a file that a player chose to import."""

import re

from companion.formats.game_format import DefaultDeck
from companion.formats.gamefile import GameFile, parse_game
from companion.formats.limits import UserError

# The files of Excel, Numbers and LibreOffice begin with one of these.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SNIFF_BYTES = 200


def read_upload(data: bytes, default_deck: DefaultDeck) -> GameFile:
    """Read an uploaded game file. If it is another kind of file, the error names that kind."""
    try:
        return parse_game(data, default_deck)
    except UserError:
        if kind := _other_kind(data[:_SNIFF_BYTES]):
            raise UserError(
                f"This looks like {kind}. Import takes one game, as Export saves it from its menu."
            ) from None
        raise


def _other_kind(start: bytes) -> str:
    """Name the kind of file that begins with these bytes, or return "" if it could be a game file."""
    if start.startswith(_WORKBOOKS):
        return "a spreadsheet or a document"
    # Without its zero bytes, UTF-16 has the same punctuation as any other text.
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if re.match(rb'{\s*"backup"', text):
        return "a whole server's backup, which its host restores with “companion restore”"
    if re.match(rb'{\s*"pad_backup"', text):
        return "a backup of the score pad's games, which Restore opens"
    if text[:1] in b"{[":
        return ""
    return "a spreadsheet" if re.match(rb"[^\x00-\x08\n]*[,;\t]", text) else "some other kind of file"
