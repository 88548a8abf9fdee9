"""The kinds of answer that views give."""

from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from flask import Response, g, make_response, redirect, stream_template
from werkzeug.wsgi import FileWrapper

from companion.formats import jsontext
from companion.formats.limits import Refusal
from companion.play.record import Objected
from companion.web.support.errors import status_of
from companion.web.support.forms import Incomplete

_IN_MEMORY = 1024**2
_PIECES = 100


class Notice(NamedTuple):
    text: str
    status: int
    # What "Record anyway" would overrule, if it is offered.
    objection: str
    # The id of the first field to mend, if any.
    field: str
    # The refusal's own words, without advice about this page.
    reason: str


def explain(error: Refusal, text: str = "", status: int | None = None) -> None:
    """Puts a refusal at the top of the page that this request draws."""
    field = error.field.id if isinstance(error, Incomplete) else ""
    codes = error.codes if isinstance(error, Objected) else ()
    g.notice = Notice(text or str(error), status or status_of(error), " ".join(codes), field, str(error))


def page(template: str, /, **context: object) -> Response:
    """The printout of the longest game runs to 50 MB, so a long page goes through a file instead of memory."""
    pieces, body = stream_template(template, **context), SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    while some := list(islice(pieces, _PIECES)):
        body.write("".join(some).encode())
    length = body.tell()
    body.seek(0)
    content = FileWrapper(body) if length > _IN_MEMORY else body.read()
    return Response(content, g.notice.status if "notice" in g else 200, {"Content-Length": str(length)}, "text/html")


def see_other(url: str) -> Response:
    response = make_response(redirect(url, 303))
    response.headers.update(g.get("recorded", {}))
    return response


def as_json(value: object, status: int = 200) -> Response:
    return Response(jsontext.dumps(value), status, mimetype="application/json")
