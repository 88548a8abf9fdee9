"""A PostgreSQL connection that gives up on a silent server. A frozen one still answers TCP, so no setting does that."""

from time import monotonic
from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen

R = TypeVar("R")


class Impatient(psycopg.Connection[Any]):
    # In seconds; None waits for ever.
    patience: float | None = None

    def wait(self, gen: PQGen[R], *args: Any, **options: Any) -> R:
        try:
            return super().wait(_within(self.patience, gen) if self.patience else gen, *args, **options)
        except TimeoutError:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"the server has not answered for {self.patience} s") from None


def _within(seconds: float, steps: PQGen[R]) -> PQGen[R]:
    """psycopg resumes a step several times a second, also when its socket is not ready."""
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
