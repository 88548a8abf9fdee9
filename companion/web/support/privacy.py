"""Keeping secret links out of logs, Referer headers and search engines, and other origins out of pages."""

import logging
import re

from flask import Flask, Response

# A shared picture is made in the page, and so is a blob.
POLICY = (
    "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = [
    ("Content-Security-Policy", POLICY),
    # Not no-referrer: on HTTPS the CSRF check needs our own pages' Referer.
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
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
    response.headers.extend(_HEADERS)
    return response


def _hide_secrets(record: logging.LogRecord) -> bool:
    record.msg, record.args = _SECRET.sub("[secret]", record.getMessage()), None
    return True
