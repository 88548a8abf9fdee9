"""What the views share for the life of a worker."""

import hmac
import threading
import time
from collections import Counter, deque

from flask import current_app, g, has_request_context, request

from companion.formats.gamefile import GameFile
from companion.formats.limits import NEW_GAMES_A_MINUTE, Refusal
from companion.play.game import Game
from companion.play.library import Library
from companion.rules.table import Table
from companion.settings import Settings
from companion.store.database import Database
from companion.store.tokens import secret_key

# How long a request waits for a silent database, in seconds. Phones wait for 8, then send their tap again.
_PATIENCE = 3


class TooMany(Refusal):
    code = "too-many"


class NewGameLimit:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def admit(self, address: str, now: float) -> None:
        with self._lock:
            while self._recent and self._recent[0][0] <= now - 60:
                _, old = self._recent.popleft()
                self._counts[old] -= 1
                if not self._counts[old]:
                    del self._counts[old]
            if self._counts[address] >= NEW_GAMES_A_MINUTE:
                raise TooMany(f"One address may start {NEW_GAMES_A_MINUTE} games a minute. Wait a moment.")
            self._recent.append((now, address))
            self._counts[address] += 1


class OneAtATime:
    """Requests for very large games take turns, or each thread could be holding one. A real game is never so large."""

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
        self.database = Database(settings.database_url, _PATIENCE)
        self.large_games = OneAtATime()
        self.library = Library(self.database, self.large_games.wait)
        self.new_games = NewGameLimit()


def services() -> Services:
    shared: Services = current_app.extensions["companion"]
    return shared


def signing_key() -> str:
    if not current_app.secret_key:
        current_app.secret_key = secret_key(services().database)
    return str(current_app.secret_key)


def derived_id(*parts: str) -> str:
    """A token that the same parts give again, and that nobody can work out without the secret key."""
    return hmac.new(signing_key().encode(), "\0".join(parts).encode(), "sha256").hexdigest()[:32]


def admit_new_game() -> None:
    services().new_games.admit(request.remote_addr or "", time.monotonic())


def start_game(file: GameFile, origin: str | None = None) -> Game[Table]:
    admit_new_game()
    return services().library.create(file, g.get("browser"), origin=origin)
