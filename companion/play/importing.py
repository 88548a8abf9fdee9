"""Bringing in a game file without counting a game twice."""

from typing import Literal, NamedTuple

from companion.formats import jsontext
from companion.formats.gamefile import GameFile, write_header
from companion.play.game import Game, entry_row
from companion.play.library import Library
from companion.rules.table import Table
from companion.store import games
from companion.store.database import now


class Known(NamedTuple):
    game: Game[Table]
    # `differs` is for the same game, played on in two ways.
    how: Literal["same", "ahead", "extended", "differs"]


def already_here(library: Library, browser: str, file: GameFile) -> Known | None:
    """Looks only among the browser's own games, since a file gives no right to play. One that is behind is extended."""
    if file.created:
        heads = games.alike(library.database, browser, created=file.created)
    elif file.replay.version:
        header = jsontext.dumps(write_header(file.replay.start))
        heads = games.alike(library.database, browser, setup=header, imported=file.replay.version)
    else:
        # A bare set-up starts a new game each time.
        return None
    differing = None
    for game in library.each(heads):
        if game.replay.start == file.replay.start:
            known = _merged(library, game, file)
            if known and known.how != "differs":
                return known
            differing = differing or known
    return differing


def _merged(library: Library, game: Game[Table], file: GameFile) -> Known | None:
    entries = file.replay.log.entries
    while True:
        pairs = zip(game.replay.log.entries, game.log, entries, file.times, strict=False)
        agree = [ours == theirs and (row.at == at or not (row.at and at)) for ours, row, theirs, at in pairs]
        if not all(agree):
            return Known(game, "differs") if file.created and agree[0] else None
        if len(entries) <= game.version:
            return Known(game, "same" if len(entries) == game.version else "ahead")
        added = entries[game.version :]
        times = file.times[game.version :]
        rows = [entry_row(entry, game.replay.start.game, None, at) for entry, at in zip(added, times, strict=True)]
        after = game.with_entries(added, rows, now()).imported_whole()
        if library.append(game, after):
            return Known(after, "extended")
        game = library.again(game)
