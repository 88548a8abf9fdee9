"""The Garden Friends that a browser has entered, remembered for its later games."""

import hashlib
from contextlib import suppress

from companion.formats import jsontext
from companion.formats.fleur import FRIEND_FIELDS, read_friend, write_friend
from companion.formats.limits import UserError
from companion.play.damage import stored_json
from companion.play.game import Game
from companion.rules.fleur.moves import Invite
from companion.rules.fleur.rulebook import LAMB, Friend
from companion.rules.table import Table
from companion.store import browsers
from companion.store.database import Database


def friend_text(friend: Friend) -> str:
    return jsontext.dumps(write_friend(friend))


def friend_id(friend: Friend) -> str:
    """Return an id derived from the card, so that a card entered twice is remembered once."""
    return hashlib.sha256(friend_text(friend).encode()).hexdigest()[:16]


def remembered(database: Database, browser: str) -> dict[str, Friend]:
    """Return a browser's Friends by id, leaving out any that are damaged."""
    known = {}
    for id, text in browsers.remembered(database, browser).items():
        with suppress(UserError):
            known[id] = read_friend(stored_json(text, "Friend").fields(FRIEND_FIELDS))
    return known


def at_the_table(database: Database, browser: str, game: Game[Table]) -> dict[str, Friend]:
    """Return the Friends to offer: this browser's, those invited in the game, its creators', and Lamb."""
    invited = [step.move.friend for step in reversed(game.replay.steps) if isinstance(step.move, Invite)]
    known = remembered(database, browser) | {friend_id(friend): friend for friend in invited}
    for creator in browsers.creators(database, game.id):
        if creator != browser:
            known |= remembered(database, creator)
    return known | {friend_id(LAMB): LAMB}


def remember(database: Database, browser: str, friend: Friend, instead_of: str | None = None) -> None:
    """Remember a Friend, replacing the one with id `instead_of`. Lamb is always offered, so it is not stored."""
    if friend != LAMB:
        browsers.remember(database, browser, friend_id(friend), friend_text(friend), instead_of)
    elif instead_of:
        browsers.forget(database, browser, instead_of)
