"""A script's form gets the page that it leads to as its answer, which spares the redirect's round trip."""

from collections.abc import Iterable
from io import BytesIO
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

# The number in the log of the entry that a form recorded, now or when it was first sent, and the log's tag up to it.
ENTRY_NUMBER, ENTRY_TAG = "Entry-Number", "Entry-Tag"


def following_redirects(app: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("HTTP_PREFER") != "return=representation":
            return app(environ, start_response)
        response = first = Response.from_app(app, environ, buffered=True)
        while response.status_code == 303:
            address = response.location
            response = Response.from_app(app, _getting(address, environ), buffered=True)
            response.content_location = address
            response.headers.update([header for header in first.headers if header[0] in (ENTRY_NUMBER, ENTRY_TAG)])
        return response(environ, start_response)

    return answer


def _getting(address: str, environ: WSGIEnvironment) -> WSGIEnvironment:
    url = urlsplit(address)
    return environ | {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote(url.path, "latin-1").removeprefix(environ.get("SCRIPT_NAME", "").rstrip("/")),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": "",
        "CONTENT_LENGTH": "0",
        "wsgi.input": BytesIO(),
    }
