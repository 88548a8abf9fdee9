"""The database, caches and limits that the views share for the life of a worker."""

import hmac
import math
import threading
import time
from collections.abc import Callable

from cachetools import TTLCache
from flask import current_app, g, has_request_context, request

from companion.formats.gamefile import GameFile
from companion.formats.limits import NEW_GAMES_A_MINUTE, UserError
from companion.play.game import Game
from companion.play.library import Library
from companion.rules.table import Table
from companion.settings import Settings
from companion.store.database import Database
from companion.store.tokens import secret_key
from companion.web.support.page_cache import PageCache

# A request waits this many seconds for a silent database. Phones wait for 8, then send their tap again.
_DATABASE_TIMEOUT = 3


class TooMany(UserError):
    code = "too-many"


class NewGameLimit:
    """Limits how many games one address starts in any minute."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._starts: TTLCache[str, list[float]] = TTLCache(math.inf, ttl=60, timer=clock)
        self._clock, self._lock = clock, threading.Lock()

    def admit(self, address: str) -> None:
        with self._lock:
            now = self._clock()
            recent = [start for start in self._starts.get(address, []) if start > now - 60]
            if len(recent) >= NEW_GAMES_A_MINUTE:
                raise TooMany(f"One address may start {NEW_GAMES_A_MINUTE} games a minute. Wait a moment.")
            self._starts[address] = [*recent, now]


class OneAtATime:
    """Makes requests for very large games take turns, to bound a worker's memory. No real game is that large."""

    def __init__(self) -> None:
        self._lock = threading.Lock()

    def wait(self) -> None:
        if has_request_context() and "has_the_turn" not in g:
            g.has_the_turn = self._lock.acquire()

    def done(self, _error: BaseException | None) -> None:
        if g.pop("has_the_turn", False):
            self._lock.release()


class Services:
    def __init__(self, settings: Settings) -> None:
        self.deck = settings.deck
        self.database = Database(settings.database_url, _DATABASE_TIMEOUT)
        self.large_games = OneAtATime()
        self.library = Library(self.database, self.large_games.wait)
        self.new_games = NewGameLimit()
        self.pages = PageCache()


def services() -> Services:
    shared: Services = current_app.extensions["companion"]
    return shared


def signing_key() -> str:
    if not current_app.secret_key:
        current_app.secret_key = secret_key(services().database)
    return str(current_app.secret_key)


def derived_id(*parts: str) -> str:
    """Returns a token that the same parts always give, and that nobody can work out without the secret key."""
    return hmac.new(signing_key().encode(), "\0".join(parts).encode(), "sha256").hexdigest()[:32]


def admit_new_game() -> None:
    services().new_games.admit(request.remote_addr or "")


def start_game(file: GameFile, origin: str | None = None) -> Game[Table]:
    admit_new_game()
    return services().library.create(file, g.get("browser"), origin=origin)
