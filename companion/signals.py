"""Stopping cleanly under a server that handles only Ctrl+C, as `flask run` does."""

import signal
import sys
import threading


def exit_on_stop_signals() -> None:
    """Makes `kill` and a closed terminal run the exit handlers. A signal that is handled or ignored is left alone."""
    if threading.current_thread() is not threading.main_thread():
        return
    for name in ("SIGTERM", "SIGHUP"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda *_: sys.exit())
