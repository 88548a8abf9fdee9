"""The games that a browser has watched. They have a cookie, since its list of games gives playing links."""

from contextlib import suppress
from datetime import timedelta

from flask import Response, request

from companion.play.damage import Damaged
from companion.play.game import Game
from companion.play.library import NotFound
from companion.rules.table import Table
from companion.store.tokens import TOKEN
from companion.web.support.browser import set_cookie
from companion.web.support.services import services

_COOKIE = "companion-watched"
_LIFETIME = timedelta(days=30)
_KEPT = 2


def note_watched(response: Response, game: Game[Table]) -> Response:
    tokens = list(dict.fromkeys([game.row.watch, *_tokens()]))
    set_cookie(response, _COOKIE, ".".join(tokens[:_KEPT]), _LIFETIME)
    return response


def watched_games() -> list[Game[Table]]:
    """The latest first."""
    found = []
    for token in _tokens():
        with suppress(NotFound, Damaged):
            found.append(services().library.find(token, watching=True))
    return found


def _tokens() -> list[str]:
    return [token for token in request.cookies.get(_COOKIE, "").split(".")[:_KEPT] if TOKEN.fullmatch(token)]
