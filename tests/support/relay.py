"""Stands between the app and PostgreSQL. Frozen, it takes connections and answers nothing, as a stopped server does."""

import socket
import threading
from contextlib import suppress

from sqlalchemy import make_url


class Relay:
    def __init__(self, url):
        self.target = make_url(url)
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = self.target.set(host="127.0.0.1", port=self.listener.getsockname()[1]).render_as_string(False)
        self.running = threading.Event()
        self.running.set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.running.set()
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self.listener.accept()
                far = socket.create_connection((self.target.host, self.target.port or 5432))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        with source, suppress(OSError):
            while data := source.recv(65536):
                self.running.wait()
                sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)
