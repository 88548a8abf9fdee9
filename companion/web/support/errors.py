"""Error handlers. Each answers with a clear page or, under /api and for a JSON request, with JSON."""

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from companion.formats.limits import UserError, over_size
from companion.play.record import Objected
from companion.store.database import Unavailable
from companion.web.support.browser import from_another_site

_STATUS = {
    "not-found": 404,
    "stale": 409,
    "key-reused": 409,
    "damaged": 410,
    "too-large": 413,
    "not-json": 415,
    "too-many": 429,
}
_HTTP = {
    403: ("forbidden", "Only the browser that created a game, or the host, can erase it."),
    404: ("not-found", "There is no page at this address."),
    405: ("method-not-allowed", "This address does not take that kind of request."),
    413: ("too-large", str(over_size("The request"))),
    500: ("internal", "Something went wrong on our side. Everything recorded before is safe."),
}
_TITLES = {404: "Nothing grows here", 410: "Set aside", 503: "Just a moment", 500: "Sorry"}


def install(app: Flask) -> None:
    app.register_error_handler(UserError, _refused)
    app.register_error_handler(Unavailable, _unavailable)
    app.register_error_handler(CSRFError, _unverified)
    app.register_error_handler(HTTPException, _http)


def status_of(error: UserError) -> int:
    return 422 if isinstance(error, Objected) else _STATUS.get(error.code, 400)


def _refused(error: UserError) -> Response:
    return _answer(status_of(error), error.code, str(error))


def _unavailable(error: Unavailable) -> Response:
    current_app.logger.warning("%s", error)
    text = "The games cannot be reached just now: the database is away or its disk is full. Try again shortly."
    return _answer(503, "unavailable", text)


def _unverified(_: CSRFError) -> Response:
    if from_another_site():
        return _answer(400, "malformed", "That form came from another site, so nothing was recorded.")
    return make_response(render_template("support/resend.html"), 400)


def _http(error: HTTPException) -> Response:
    status = error.code or 500
    response = _answer(status, *_HTTP.get(status, ("malformed", "That request could not be read.")))
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _answer(status: int, code: str, text: str) -> Response:
    if request.path.startswith("/api/") or request.is_json:
        response = make_response(jsonify(error={"code": code, "text": text}), status)
    else:
        page = render_template(
            "support/error.html", title=_TITLES.get(status, "That did not work"), text=text, status=status
        )
        response = make_response(page, status)
    if wait := {429: 60, 503: 5}.get(status):
        response.headers["Retry-After"] = str(wait)
    return response
