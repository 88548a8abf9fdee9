"""The script that `companion serve` executes. It is gunicorn's own command, except that SIGHUP stops it."""

import signal
from typing import Any

from gunicorn.app.wsgiapp import WSGIApplication


def main() -> None:
    # This is read first, because gunicorn takes SIGHUP over for reloading, even under nohup.
    under_nohup = signal.getsignal(signal.SIGHUP) is signal.SIG_IGN

    def when_ready(_arbiter: object) -> None:
        signal.signal(signal.SIGHUP, signal.SIG_IGN if under_nohup else _as_ctrl_c)

    def post_worker_init(_worker: object) -> None:
        # A shell hangs up on the workers too, which would die in mid-request.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    application: Any = WSGIApplication()  # type: ignore[no-untyped-call]
    application.cfg.set("when_ready", when_ready)
    application.cfg.set("post_worker_init", post_worker_init)
    application.run()


def _as_ctrl_c(*_: object) -> None:
    signal.raise_signal(signal.SIGINT)


if __name__ == "__main__":
    main()
