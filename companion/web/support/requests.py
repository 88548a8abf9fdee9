"""Reading a request's JSON."""

from flask import request

from companion.formats import jsontext
from companion.formats.limits import MAX_BYTES, Refusal, over_size


class NotJson(Refusal):
    code = "not-json"


def json_body() -> object:
    if request.mimetype != "application/json":
        raise NotJson("The API takes only Content-Type: application/json.")
    data = request.get_data()
    # A body sent in chunks has no declared length, and is cut off at the limit.
    if request.content_length is None and len(data) >= MAX_BYTES:
        raise over_size("The request")
    return jsontext.loads(data)
