"""WSGI middleware that follows a form's redirect on the server, which saves a phone one round trip for each tap.

Views just redirect, as they must for a browser without JavaScript. A script asks for the page with a `Prefer` header.
"""

from collections.abc import Iterable
from io import BytesIO
from urllib.parse import unquote, urlsplit
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

# These headers give the number of the entry that a form recorded, and the log's tag up to that entry.
ENTRY_NUMBER, ENTRY_TAG = "Entry-Number", "Entry-Tag"


def following_redirects(app: WSGIApplication) -> WSGIApplication:
    def middleware(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("HTTP_PREFER") != "return=representation":
            return app(environ, start_response)
        response = Response.from_app(app, environ, buffered=True)
        entry_headers = [header for header in response.headers if header[0] in (ENTRY_NUMBER, ENTRY_TAG)]
        while response.status_code == 303:
            address = response.location
            response = Response.from_app(app, _get_request(address, environ), buffered=True)
            response.content_location = address
            response.headers.update(entry_headers)
        return response(environ, start_response)

    return middleware


def _get_request(address: str, environ: WSGIEnvironment) -> WSGIEnvironment:
    """Builds the environment of a GET for that address, from the same browser."""
    url = urlsplit(address)
    return environ | {
        "REQUEST_METHOD": "GET",
        "PATH_INFO": unquote(url.path, "latin-1").removeprefix(environ.get("SCRIPT_NAME", "").rstrip("/")),
        "QUERY_STRING": url.query,
        "CONTENT_TYPE": "",
        "CONTENT_LENGTH": "0",
        "wsgi.input": BytesIO(),
    }
