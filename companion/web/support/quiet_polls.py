"""WSGI middleware that answers a poll with no news, which is nine requests in ten, without the cost of Flask.

Any other poll goes on to `api.pulse`, which also explains an erased or damaged game and a database that is away.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from companion.formats.limits import UserError
from companion.play.library import Library
from companion.store.database import Unavailable
from companion.web.support.assets import RELEASE_HEADER, release

_PULSE = re.compile("/(games|watch)/([^/]+)/pulse")


def answering_quiet_polls(app: WSGIApplication, library: Library) -> WSGIApplication:
    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not _has_no_news(environ, library):
            return app(environ, start_response)
        headers = {"ETag": environ["HTTP_IF_NONE_MATCH"], "Cache-Control": "no-store", RELEASE_HEADER: release()}
        start_response("304 Not Modified", list(headers.items()))
        return []

    return middleware


def _has_no_news(environ: WSGIEnvironment, library: Library) -> bool:
    poll = _PULSE.fullmatch(environ["PATH_INFO"])
    # A query asks about a rematch too.
    if not poll or environ["REQUEST_METHOD"] != "GET" or environ.get("QUERY_STRING"):
        return False
    prefix, token = poll.groups()
    try:
        tag = library.cached_tag(library.head(token, watching=prefix == "watch"))
    except (UserError, Unavailable):
        return False
    return tag is not None and environ.get("HTTP_IF_NONE_MATCH") == f'W/"{tag}"'
