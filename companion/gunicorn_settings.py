"""How gunicorn runs the app."""

import ctypes

# Phones hold idle connections open. Each would stall a sync worker, and a few would stall a few threads.
worker_class = "gthread"
workers = 2
threads = 32
control_socket_disable = True
# Long enough that an over-long typed hand reaches the app and gets its own message.
limit_request_line = 8190
graceful_timeout = 5

_M_ARENA_MAX = -8


def on_exit(_server: object) -> None:
    """The master checkpoints once its workers are gone, since one that is slow to stop is killed."""
    # Imported earlier, these would keep their old code in the workers that a reload starts.
    from companion.settings import database_url
    from companion.store.database import Database

    Database(database_url()).checkpoint()


def post_fork(_server: object, _worker: object) -> None:
    """glibc gives threads heaps of their own, and each keeps what it frees: a worker's memory would double."""
    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):
        mallopt(_M_ARENA_MAX, 1)
