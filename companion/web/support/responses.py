"""The kinds of answer that views give."""

from typing import NamedTuple

from flask import Response, g, make_response, redirect, render_template

from companion.formats import jsontext
from companion.formats.limits import Refusal
from companion.play.record import Objected
from companion.web.support.errors import status_of
from companion.web.support.forms import Incomplete


class Notice(NamedTuple):
    text: str
    status: int
    # What "Record anyway" would overrule, if it is offered.
    objection: str
    # The id of the first field to mend, if any.
    field: str
    # The refusal's own words, without advice about this page.
    reason: str


def explain(error: Refusal, text: str = "") -> None:
    """Puts a refusal at the top of the page that this request draws."""
    field = error.field.id if isinstance(error, Incomplete) else ""
    codes = error.codes if isinstance(error, Objected) else ()
    g.notice = Notice(text or str(error), status_of(error), " ".join(codes), field, str(error))


def page(template: str, /, **context: object) -> Response:
    return make_response(render_template(template, **context), g.notice.status if "notice" in g else 200)


def see_other(url: str) -> Response:
    response = make_response(redirect(url, 303))
    response.headers.update(g.get("recorded", {}))
    return response


def as_json(value: object, status: int = 200) -> Response:
    return Response(jsontext.dumps(value), status, mimetype="application/json")
