"""What templates may call: addresses, pictures, hidden fields and words."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote

from flask import Flask, g, request
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup

from companion.rules import words
from companion.store.tokens import new_token
from companion.web.support import clock
from companion.web.support.assets import asset, release
from companion.web.support.names import initial, short_name

_HIDDEN = '<input type="hidden" name="{}" value="{}">'
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RUN = f"[{_RIGHT_TO_LEFT}]+(?:[ \u200c-]+[{_RIGHT_TO_LEFT}]+)*"
_NAME = Markup('<bdi translate="no">{}</bdi>')


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(
        asset=asset, came_from=came_from, this_address=this_address, picture=picture, hidden_fields=hidden_fields
    )
    jinja.globals["release"] = release()
    jinja.filters.update(say=say, date=clock.written, initial=initial, short=short_name, data=data)
    jinja.filters.update(counted=words.counted, listed=words.listed, ordinal=words.ordinal, signed=words.signed)


def this_address() -> str:
    """With its query, and under the path that the app is served at."""
    return quote(request.root_path) + request.full_path.removesuffix("?")


def came_from() -> str | None:
    """The page of this app that the address asks Back to lead to."""
    back = request.args.get("back", "")
    return back if re.fullmatch(rf"{re.escape(quote(request.root_path))}/(?![/\\])[!-~]*", back) else None


def picture(name: str) -> Markup:
    return _picture(asset("pictures.svg"), name)


@lru_cache(256)
def _picture(address: str, name: str) -> Markup:
    return Markup('<svg class="pic" aria-hidden="true"><use href="{}#{}"/></svg>').format(address, name)


def hidden_fields(version: int | None = None) -> Markup:
    """A form's hidden fields: its CSRF token, a key for the tap, and the version and log that the page shows."""
    shown = ""
    if version is not None:
        shown = _HIDDEN.format("version", int(version)) + _HIDDEN.format("etag", g.game.tag_at(version))
    return Markup(_HIDDEN.format("csrf_token", generate_csrf()) + _HIDDEN.format("key", new_token()) + shown)


def say(sentence: str, names: Iterable[str] | None = None) -> Markup:
    """Keeps the players' names from a browser's translation. They are those of the page's game, unless given.

    It also isolates any right-to-left words, which would otherwise pull nearby numbers and names out of order.
    """
    pieces = _apart(tuple(g.get("names", ()) if names is None else names)).split(str(sentence))
    return Markup().join(_NAME.format(piece) if at % 2 else piece for at, piece in enumerate(pieces))


@lru_cache(256)
def _apart(names: tuple[str, ...]) -> re.Pattern[str]:
    whole = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(filter(None, names), key=len, reverse=True))
    return re.compile(f"({'|'.join((*whole, _RUN))})")


def data(value: object) -> Markup:
    """JSON for a script element, where only `<` can do harm. Jinja's `tojson` escapes more, and so weighs more."""
    return Markup(json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))
