"""Keeping secret links out of logs, Referer headers and search engines, and other origins out of pages."""

import logging
import re

from flask import Flask, Response, request

# A shared picture is made in the page, and so is a blob.
POLICY = (
    "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_PAGE_HEADERS = [
    ("Content-Security-Policy", POLICY),
    # Not no-referrer: on HTTPS the CSRF check needs our own pages' Referer.
    ("Referrer-Policy", "same-origin"),
    ("X-Robots-Tag", "noindex, nofollow"),
]
_SECRET = re.compile(r"(?<=/bring/)[\w.-]+|[0-9a-f]{20,}")
_LOGGERS = ("werkzeug", "waitress", "gunicorn.access", "gunicorn.error")


def install(app: Flask) -> None:
    app.after_request(_add_headers)
    for logger in (app.logger, *map(logging.getLogger, _LOGGERS)):
        logger.addFilter(_hide_secrets)


def _add_headers(response: Response) -> Response:
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    # A script or style sheet is ruled by the headers of the page that loads it, and a table loads dozens.
    if not (request.endpoint == "assets.static_file" and response.mimetype in ("text/javascript", "text/css")):
        response.headers.extend(_PAGE_HEADERS)
    return response


def _hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = _SECRET.sub("[secret]", record.getMessage()), None
    return True
