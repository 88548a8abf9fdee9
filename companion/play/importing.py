"""Bringing in a game file without counting a game twice."""

import re
from typing import Literal, NamedTuple

from companion.formats import jsontext
from companion.formats.game_format import DefaultDeck
from companion.formats.gamefile import GameFile, parse_game, write_header
from companion.formats.limits import Refusal
from companion.play.game import Game, entry_row
from companion.play.library import Library
from companion.rules.table import Table
from companion.store import games
from companion.store.database import now

# How the files of Excel, Numbers and LibreOffice begin.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_GLANCE = 200


class Known(NamedTuple):
    game: Game[Table]
    # `differs` is for the same game, played on in two ways.
    how: Literal["same", "ahead", "extended", "differs"]


def read_upload(data: bytes, default_deck: DefaultDeck) -> GameFile:
    """A file that was never meant as a game file is named for what it is, not for its first fault."""
    try:
        return parse_game(data, default_deck)
    except Refusal:
        if kind := _other_kind(data[:_GLANCE]):
            raise Refusal(f"This looks like {kind}. Import takes one game, as Export saves it from its menu.") from None
        raise


def _other_kind(start: bytes) -> str:
    if start.startswith(_WORKBOOKS):
        return "a spreadsheet or a document"
    # Without its zero bytes, UTF-16 has the same punctuation as any other text.
    text = start.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if re.match(rb'{\s*"backup"', text):
        return "a whole server's backup, which its host restores with “companion restore”"
    if text[:1] in b"{[":
        return ""
    return "a spreadsheet" if re.match(rb"[^\x00-\x08\n]*[,;\t]", text) else "some other kind of file"


def already_here(library: Library, browser: str, file: GameFile) -> Known | None:
    """Looks only among the browser's own games, since a file gives no right to play. One that is behind is extended."""
    if file.created:
        heads = games.alike(library.database, browser, created=file.created)
    else:
        heads = _beginning_alike(library, browser, file)
    differing = None
    for game in library.each(heads):
        # With no date or times, only a game that came in a file can be known for this one.
        if game.replay.start == file.replay.start and (file.created or file.times[0] or game.row.imported):
            known = _merged(library, game, file)
            if known and known.how != "differs":
                return known
            differing = differing or known
    return differing


def first_imported(library: Library, file: GameFile) -> str | None:
    """The date that anyone's import of the same undated file was given. Copies are known by their date."""
    for game in library.each(_beginning_alike(library, None, file)):
        pairs = zip(game.replay.log.entries, file.replay.log.entries, strict=False)
        if game.row.imported and all(ours == theirs for ours, theirs in pairs):
            return game.row.created
    return None


def _beginning_alike(library: Library, browser: str | None, file: GameFile) -> list[games.Head]:
    """A bare set-up is like no other, and so starts a new game each time."""
    start, entries = file.replay.start, file.replay.log.entries
    if not entries:
        return []
    first = entry_row(entries[0], start.game, None, None).body
    return games.alike(library.database, browser, first, setup=jsontext.dumps(write_header(start)))


def _merged(library: Library, game: Game[Table], file: GameFile) -> Known | None:
    entries = file.replay.log.entries
    while True:
        agree = [ours == theirs for ours, theirs in zip(game.replay.log.entries, entries, strict=False)]
        if agree and not (agree[0] and game.log[0].same_time(file.times[0])):
            return None
        if not all(agree):
            return Known(game, "differs") if file.created else None
        if len(entries) <= game.version:
            return Known(game, "same" if len(entries) == game.version else "ahead")
        added = entries[game.version :]
        times = file.times[game.version :]
        rows = [entry_row(entry, game.replay.start.game, None, at) for entry, at in zip(added, times, strict=True)]
        after = game.with_entries(added, rows, now()).imported_whole()
        if library.append(game, after):
            return Known(after, "extended")
        game = library.again(game)
