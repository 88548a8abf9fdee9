"""Finding a game's rematches. Each is stored under a token derived from the game before, so every phone finds it."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from companion.play.game import Game
from companion.rules.table import Table
from companion.store import games
from companion.store.games import Head
from companion.web.support.services import derived_id, services

# A rematch that has lain untouched for this long belongs to another evening.
_SAME_EVENING = timedelta(hours=1)


def rematch_origin(id: str) -> str:
    return derived_id("rematch", id)


def rematches(id: str) -> list[Head]:
    """Returns the game's rematch, that one's rematch, and so on."""
    found = []
    while head := games.made_by(services().database, rematch_origin(id)):
        found.append(head)
        id = head.id
    return found


def rematch_in_play(following: Sequence[Head]) -> Game[Table] | None:
    """Returns the latest rematch, if it is unfinished and had a move within the hour."""
    for game in services().library.each(following[-1:]):
        last_move = datetime.fromisoformat(game.row.updated).astimezone(UTC)
        if not game.replay.table.over and last_move > datetime.now(UTC) - _SAME_EVENING:
            return game
    return None


def news_tag(tag: str, following: Sequence[Head]) -> str:
    """Returns the tag that an open page polls with. It changes with the log, and with each rematch."""
    return f"{tag}.{derived_id('news', following[-1].id)[:8]}" if following else tag
