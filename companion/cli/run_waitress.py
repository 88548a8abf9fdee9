"""Run the app with waitress, for Windows, which has no gunicorn."""

import socket

import waitress

from companion import gunicorn_settings
from companion.settings import from_environment
from companion.web import create_app


def run(listener: socket.socket) -> None:
    settings = from_environment()
    waitress.serve(
        create_app(settings),
        sockets=[listener],
        threads=gunicorn_settings.threads,
        # On Windows, select() fails beyond 512 sockets.
        connection_limit=500,
        # Idle connections count towards that limit. A phone at a table asks every second.
        channel_timeout=10,
        cleanup_interval=1,
        # The app reads these headers itself, as it does under gunicorn.
        clear_untrusted_proxy_headers=not settings.behind_proxy,
        # Links for phones depend on the address that is listened on.
        server_name=listener.getsockname()[0],
    )
