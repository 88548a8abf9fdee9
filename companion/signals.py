"""Stop cleanly under a server that handles only Ctrl+C, as `flask run` does."""

import signal
import sys
import threading


def exit_on_stop_signals() -> None:
    """Make SIGTERM and SIGHUP run the exit handlers, unless they are already handled or ignored."""
    if threading.current_thread() is not threading.main_thread():
        return
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda *_: sys.exit())
