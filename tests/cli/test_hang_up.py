"""Closing the terminal that the server was started in."""

import os
import pty
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support.server import ROOT, Server, environment, is_free, processes_in, wait_for

pytestmark = pytest.mark.slow

SERVE = f"{shlex.quote(sys.executable)} -m companion serve --host 127.0.0.1 --port 0"
SHELL = "import os; os.login_tty(0); os.execvp('bash', ['bash', '--norc', '--noediting', '+o', 'history', '-i'])"


class Terminal:
    """An interactive shell on a real pseudo-terminal."""

    def __init__(self, folder):
        self.window, inside = pty.openpty()
        self.shell = subprocess.Popen([sys.executable, "-c", SHELL], stdin=inside, cwd=ROOT, env=environment(folder))
        os.close(inside)
        os.set_blocking(self.window, False)
        self.shown, self.group = b"", None

    def start(self, typed):
        # The job prints its id, which is its process group's too, and then becomes the server.
        os.write(self.window, typed.format(shlex.join(["sh", "-c", f"echo job $$.; exec {SERVE}"])).encode() + b"\n")
        self.group = self.number(rb"job (\d+)\.")
        self.port = self.number(rb"is at http://127.0.0.1:(\d+)\s")
        self.number(rb"is at http://127.0.0.1:(\d+)\s(?s:.*)Press Ctrl")
        assert self.is_serving()
        # These are the master and its worker.
        assert wait_for(lambda: len(processes_in(self.group)) == 2)

    def number(self, pattern):
        def look():
            with suppress(BlockingIOError):
                self.shown += os.read(self.window, 65536)
            return re.search(pattern, self.shown)

        found = wait_for(look)
        assert found, self.shown
        return int(found[1])

    def is_serving(self):
        with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{self.port}/healthz", timeout=30) as response:
            return response.read() == b"ok\n"

    def close(self):
        if self.window is not None:
            os.close(self.window)
            self.window = None


@pytest.fixture
def terminal(tmp_path):
    # If the tests themselves run under nohup, the shell must not inherit that.
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    terminal = Terminal(tmp_path)
    signal.signal(signal.SIGHUP, before)
    yield terminal
    terminal.close()
    if terminal.group and processes_in(terminal.group):
        with suppress(ProcessLookupError):
            os.killpg(terminal.group, signal.SIGKILL)
    terminal.shell.kill()
    terminal.shell.wait()


@pytest.mark.parametrize("typed", ["{}", "exec {}"], ids=["from a shell", "in place of the shell"])
def test_closing_the_terminal_stops_every_process_and_frees_the_port(terminal, typed):
    terminal.start(typed)
    assert b"/host/" in terminal.shown
    terminal.close()
    assert wait_for(lambda: not processes_in(terminal.group))
    assert is_free(terminal.port)


def test_under_nohup_the_same_processes_go_on_serving(terminal, tmp_path):
    output = shlex.quote(str(tmp_path / "nohup.out"))
    terminal.start(f"touch {output}; nohup {{}} >>{output} & tail -f {output}")
    assert b"/host/" not in terminal.shown
    # A worker shields itself once it has booted, and nothing outside shows when that is.
    time.sleep(1)
    processes = processes_in(terminal.group)
    terminal.close()
    terminal.shell.wait(30)
    # Time in which a stop or a reload would show.
    time.sleep(1)
    assert terminal.is_serving()
    assert processes_in(terminal.group) == processes


def test_plain_gunicorn_still_reloads(tmp_path):
    with Server(tmp_path, command=(sys.executable, "-m", "gunicorn", "wsgi:app", "-b", "127.0.0.1:{port}")) as server:
        workers = processes_in(server.process.pid) - {server.process.pid}
        server.process.send_signal(signal.SIGHUP)
        assert wait_for(lambda: not workers & processes_in(server.process.pid))
        assert server.request("GET", "/healthz")[0] == 200
