"""How gunicorn runs the app."""

import ctypes

# Phones hold idle connections open. Each would stall a sync worker, and a few would stall a few threads.
worker_class = "gthread"
# One worker is gunicorn's default, and lets all phones share its rendered pages. WEB_CONCURRENCY adds more.
threads = 64
control_socket_disable = True
# The limit is high enough that an over-long typed hand reaches the app and gets its own message.
limit_request_line = 8190
graceful_timeout = 5

_M_ARENA_MAX = -8


def on_exit(_server: object) -> None:
    """Checkpoint SQLite in the master, since a worker that is slow to stop is killed before it could."""
    # These are imported late, or the workers that a reload starts would inherit their old code.
    from companion.settings import database_url
    from companion.store.database import Database

    Database(database_url()).checkpoint()


def post_fork(_server: object, _worker: object) -> None:
    """Limit glibc to one heap. With a heap for each thread, a worker's memory would double."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)
