"""A PostgreSQL connection with a timeout. No libpq setting does this, since a frozen server still answers TCP."""

from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

R = TypeVar("R")


class TimeoutConnection(psycopg.Connection[Any]):
    # The timeout is in seconds, and None waits for ever.
    timeout: float | None = None

    def wait(self, gen: PQGen[R], *args: Any, **options: Any) -> R:
        try:
            return super().wait(_with_timeout(self.timeout, gen) if self.timeout else gen, *args, **options)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"the server has not answered for {self.timeout} s") from None


def _with_timeout(seconds: float, steps: PQGen[R]) -> PQGen[R]:
    """Run one of psycopg's generators, and raise `TimeoutError` if its socket is not ready for that long.

    psycopg resumes the generator several times a second even when the socket is not ready, so the deadline is checked.
    """
    deadline = monotonic() + seconds
    try:
        wanted = next(steps)
        while monotonic() < deadline:
            ready = yield wanted
            wanted = steps.send(ready)
            if ready:
                deadline = monotonic() + seconds
    except StopIteration as done:
        answer: R = done.value
        return answer
    raise TimeoutError
