"""The Garden Friends that a browser has entered, kept for its later games."""

import hashlib
import json

from companion.formats import jsontext
from companion.formats.fields import Value
from companion.formats.fleur import FRIEND_FIELDS, read_friend, write_friend
from companion.rules.fleur.rulebook import LAMB, Friend
from companion.store import browsers
from companion.store.database import Database


def friend_text(friend: Friend) -> str:
    return jsontext.dumps(write_friend(friend))


def friend_id(friend: Friend) -> str:
    """The same card entered twice is remembered once."""
    return hashlib.sha256(friend_text(friend).encode()).hexdigest()[:16]


def remembered(database: Database, browser: str) -> dict[str, Friend]:
    texts = browsers.remembered(database, browser)
    return {id: read_friend(Value(json.loads(text), "Friend").fields(FRIEND_FIELDS)) for id, text in texts.items()}


def remember(database: Database, browser: str, friend: Friend, instead_of: str | None = None) -> None:
    if friend != LAMB:
        browsers.remember(database, browser, friend_id(friend), friend_text(friend), instead_of)
    elif instead_of:
        browsers.forget(database, browser, instead_of)
