"""Pages, redirects and JSON, and the notice that tells a player why a form was refused."""

from itertools import islice
from tempfile import SpooledTemporaryFile
from types import TracebackType
from typing import NamedTuple, Self

from flask import Response, make_response, redirect, request, stream_template
from jinja2 import Template
from werkzeug.wsgi import FileWrapper

from companion.formats import jsontext
from companion.formats.limits import MAX_BYTES, UserError, over_size
from companion.play.record import Objected
from companion.web.support.errors import status_of
from companion.web.support.forms import InvalidForm

# A template's name, or a list from which the first that exists is taken.
TemplateName = str | list[str | Template]

_IN_MEMORY = 1024**2
_PIECES = 100


class Notice(NamedTuple):
    """What support/notice.html shows at the top of a page."""

    text: str
    status: int
    # The codes of the objections and questions that the players may overrule.
    codes: tuple[str, ...]
    # The id of the first field that has an error, if any.
    field: str
    # The error's own message, without advice about this page.
    reason: str
    # The label of the button that overrules the codes.
    anyway: str = "Record anyway"
    # The label of a button that records something else, which is more likely meant. It sends `instead`.
    instead: str = ""

    @classmethod
    def of(cls, error: UserError) -> Self:
        codes = error.codes if isinstance(error, Objected) else ()
        field = error.field.id if isinstance(error, InvalidForm) else ""
        return cls(str(error), status_of(error), codes, field, str(error))


class Submission:
    """A context manager around the handling of a posted form. It catches a refusal, and keeps it as `notice`."""

    notice: Notice | None = None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _type: object, error: BaseException | None, _traceback: TracebackType | None) -> bool:
        if isinstance(error, UserError):
            self.notice = self._explain(error)
        return isinstance(error, UserError)

    def _explain(self, error: UserError) -> Notice:
        return Notice.of(error)

    def asks(self, code: str) -> bool:
        """Whether the form was stopped by that objection or question."""
        return self.notice is not None and code in self.notice.codes

    def offer(self, instead: str, anyway: str = "Record anyway") -> None:
        """Labels the notice's buttons, if it has any."""
        if self.notice:
            self.notice = self.notice._replace(instead=instead, anyway=anyway)


def page(template: TemplateName, /, notice: Notice | None = None, **context: object) -> Response:
    """Renders a template. A long page goes through a temporary file, since the largest printout runs to 50 MB."""
    pieces = stream_template(template, notice=notice, **context)
    body = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
    while some := list(islice(pieces, _PIECES)):
        body.write("".join(some).encode())
    length = body.tell()
    body.seek(0)
    content = FileWrapper(body) if length > _IN_MEMORY else body.read()
    return Response(content, notice.status if notice else 200, {"Content-Length": str(length)}, "text/html")


def see_other(url: str) -> Response:
    return make_response(redirect(url, 303))


def as_json(value: object, status: int = 200) -> Response:
    return Response(jsontext.dumps(value), status, mimetype="application/json")


class NotJson(UserError):
    code = "not-json"


def json_body() -> object:
    """Parses the request's body as JSON."""
    if request.mimetype != "application/json":
        raise NotJson("The API takes only Content-Type: application/json.")
    data = request.get_data()
    # A body sent in chunks has no declared length, and is cut off at the limit.
    if request.content_length is None and len(data) >= MAX_BYTES:
        raise over_size("The request")
    return jsontext.loads(data)
