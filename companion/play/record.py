"""The one write path. An entry is checked in this order: shape, key, log, version, seats and objections."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from companion.formats.entries import check_room, check_seats, read_entry, seats_ever
from companion.formats.fields import Value
from companion.formats.limits import MAX_KEY, UserError
from companion.formats.text import printable
from companion.play.game import Game, entry_row
from companion.play.library import Library
from companion.rules import story
from companion.rules.log import Entry, NothingToActOn
from companion.rules.moves import OwnCount
from companion.rules.replay import Replay, T
from companion.rules.table import Objection, Table
from companion.rules.words import counted
from companion.store.database import now

# A callback that returns the objections to an entry, or a page's questions about it, given the game before and after.
Questions = Callable[[Replay[T], Replay[T]], Iterable[Objection]]


class Tap(NamedTuple):
    """A request to record one entry."""

    # The entry as unread JSON, or already read by a page.
    entry: Value | Entry
    # The length of the log that the sender saw.
    version: int
    # The sender's name for this tap, which makes sending it again harmless.
    key: str
    force: bool = False
    # The tag of the log that the sender saw, bare or as an ETag header.
    etag: str | None = None


class Stale(UserError):
    """The sender has not seen the game as it is now."""

    code = "stale"


class KeyReused(UserError):
    code = "key-reused"


class Objected(UserError):
    """The entry drew objections or questions, and was not forced."""

    def __init__(self, objections: Sequence[Objection]) -> None:
        # The moves of a batch often draw the same objection.
        first_of_each: dict[str, Objection] = {}
        for objection in objections:
            first_of_each.setdefault(objection.code, objection)
        super().__init__(" ".join(objection.text for objection in first_of_each.values()))
        self.code = objections[0].code
        self.codes = tuple(first_of_each)


def objections_to_entry(_before: Replay[T], after: Replay[T]) -> list[Objection]:
    """Return the objections to the last entry of `after`."""
    return [flag.objection for flag in after.flags if flag.number == after.version]


def record(library: Library, game: Game[T], tap: Tap, check: Questions[T] = objections_to_entry) -> Game[T]:
    """Record a tap, and return the game once the entry is on disk.

    Raise `Objected` if `check` finds anything and the tap is not forced. A tap that was already recorded changes
    nothing.
    """
    entry, at = _read(tap.entry, game.replay) if isinstance(tap.entry, Value) else (tap.entry, None)
    check_key(tap.key)
    while True:
        if used := game.number_of(tap.key):
            if game.replay.log.entry(used) == entry:
                return game
            raise KeyReused(f"{story.title(game.replay, used)} was already recorded with this tap's key.")
        check_log(game, tap.etag)
        check_version(game, entry, tap.version)
        after = _with_entry(game, entry, tap.key, at)
        if not tap.force and (objections := list(check(game.replay, after.replay))):
            raise Objected(objections)
        if library.append(game, after):
            return after
        game = library.again(game)


def _with_entry(game: Game[T], entry: Entry, key: str, at: str | None = None) -> Game[T]:
    """Validate and replay the entry without storing it, so that the database is locked only for the append."""
    check_seats(entry, game.replay.table.setup.players)
    check_room(game.size, entry)
    when = now()
    row = entry_row(entry, game.replay.start.game, key, at or when)
    try:
        return game.with_entries([entry], [row], when)
    except NothingToActOn as error:
        raise UserError(str(error)) from None


def _read(sent: Value, game: Replay[Table]) -> tuple[Entry, str | None]:
    seats = seats_ever(len(game.start.players), game.log.entries)
    return read_entry(sent, game.start, seats)


def check_key(key: str) -> None:
    if not 1 <= len(key) <= MAX_KEY or printable(key) != key:
        raise UserError(f"A key needs 1 to {MAX_KEY} characters, and no control characters.")


def check_log(game: Game[Table], etag: str | None) -> None:
    """Raise `Stale` unless the sender's tag is that of this log, now or at an earlier version."""
    if etag is None:
        return
    tag = re.fullmatch(r'(?:W/)?"?(([0-9]{1,9})-\w+)"?', etag)
    if not tag or tag[1] != game.tag_at(int(tag[2])):
        raise Stale("The game has been restored from a backup since this phone last saw it.")


def check_version(game: Game[Table], entry: Entry | None, version: int) -> None:
    """Raise `Stale` if the sender has missed entries, unless this entry and those are counts of different players."""
    if version == game.version:
        return
    if not 0 <= version < game.version:
        raise Stale(f"This phone is out of step with the game, which is at version {game.version}.")
    newer = game.replay.log.entries[version:]
    if isinstance(entry, OwnCount) and all(isinstance(new, OwnCount) and new.player != entry.player for new in newer):
        return
    more = f", then {counted(len(newer) - 1, 'more entry', 'more entries')}" if len(newer) > 1 else ""
    raise Stale(f"{story.title(game.replay, version + 1)} was just recorded on another phone{more}.")
