"""The functions and filters of templates. static/js/support/jinja.js has the ones that shared templates may use."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from urllib.parse import quote, urlencode

from flask import Flask, request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from companion.rules import words
from companion.store.tokens import new_token
from companion.web.support import clock
from companion.web.support.assets import asset, release
from companion.web.support.names import initial, short_name

_HIDDEN_FIELD = '<input type="hidden" name="{}" value="{}">'
_OWN_FIELDS = _HIDDEN_FIELD.format("csrf_token", "{}") + _HIDDEN_FIELD.format("key", "{}")
# This finds what `own_fields` wrote. Nothing that a user typed can match, since its `<` would be escaped.
OWN_FIELDS = re.compile(_OWN_FIELDS.format('[^"]+', '[^"]+'))
_RIGHT_TO_LEFT = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+"
_RIGHT_TO_LEFT_WORDS = f"{_RIGHT_TO_LEFT}(?:[ \u200c-]+{_RIGHT_TO_LEFT})*"
_NAME = Markup('<bdi translate="no">{}</bdi>')


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        asset=asset,
        came_from=came_from,
        hidden_fields=hidden_fields,
        picture=picture,
        release=release,
        this_address=this_address,
    )
    jinja.filters.update(
        capitalised=words.capitalised,
        counted=words.counted,
        date=clock.format_date,
        initial=initial,
        json=script_json,
        listed=words.listed,
        ordinal=words.ordinal,
        say=say,
        short=short_name,
        signed=words.signed,
        with_query=with_query,
    )


def this_address() -> str:
    """Returns the request's path and query, under the path that the app is served at."""
    return quote(request.root_path) + request.full_path.removesuffix("?")


def came_from() -> str | None:
    """Returns the address's `back` argument, if that is a page of this app."""
    back = request.args.get("back", "")
    return back if re.fullmatch(rf"{re.escape(quote(request.root_path))}/(?![/\\])[!-~]*", back) else None


def with_query(url: str, values: Mapping[str, object]) -> str:
    """Adds to an address's query the values that are not None."""
    query = urlencode({name: value for name, value in values.items() if value is not None}, safe=",:")
    if not query or url.endswith("?"):
        return url + query
    return f"{url}{'&' if '?' in url else '?'}{query}"


def picture(name: str) -> Markup:
    """Shows one of the drawings in static/pictures.svg."""
    return _picture(asset("pictures.svg"), name)


@lru_cache(256)
def _picture(address: str, name: str) -> Markup:
    return Markup('<svg class="pic" aria-hidden="true"><use href="{}#{}"/></svg>').format(address, name)


def own_fields() -> str:
    """Returns the fields of a form that differ between phones: the CSRF token, and a new key for the tap."""
    return _OWN_FIELDS.format(generate_csrf(), new_token())


def hidden_fields(seen: Mapping[str, object] | None = None) -> Markup:
    """Returns a form's own fields. `seen` adds the version and tag of the log on show."""
    # The server makes all of these values, and none needs escaping.
    return Markup(own_fields() + "".join(_HIDDEN_FIELD.format(name, value) for name, value in (seen or {}).items()))


def say(sentence: str, names: Iterable[str]) -> Markup:
    """Keeps the names in a sentence from a browser's translation.

    It also isolates any right-to-left words, which would otherwise pull nearby numbers and names out of order.
    """
    pieces = _names_pattern(tuple(names)).split(str(sentence))
    return Markup().join(_NAME.format(piece) if at % 2 else piece for at, piece in enumerate(pieces))


@lru_cache(256)
def _names_pattern(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(filter(None, names), key=len, reverse=True)
    whole_names = [rf"(?<!\w){re.escape(name)}(?!\w)" for name in longest_first]
    return re.compile(f"({'|'.join([*whole_names, _RIGHT_TO_LEFT_WORDS])})")


def script_json(value: object) -> Markup:
    """Writes JSON for a script element, where only `<` can do harm. Jinja's `tojson` escapes more, and weighs more."""
    return Markup(json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))
