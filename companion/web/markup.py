"""What templates may call: pictures, hidden fields and the rulebooks' words."""

import re
from collections.abc import MutableMapping
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from flask_wtf.csrf import generate_csrf
from markupsafe import Markup, escape

from companion.rules import words
from companion.rules.fleur import rulebook
from companion.rules.sheaf import deck
from companion.store.tokens import new_token
from companion.web.assets import asset, files

_HIDDEN = '<input type="hidden" name="{}" value="{}">'
_SEAL = re.compile(_HIDDEN.format("csrf_token", '[^"]*') + _HIDDEN.format("key", '[^"]*'))
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RUN = re.compile(f"[{_RIGHT_TO_LEFT}]+(?:[ \u200c-]+[{_RIGHT_TO_LEFT}]+)*")


class Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> dict[str, Any]:
        """Jinja's own ChainMap is walked for every import of every render, and our globals never change."""
        return {**self.globals, **(d or {})}


def install(app: Flask) -> None:
    jinja = app.jinja_env
    jinja.trim_blocks = jinja.lstrip_blocks = True
    jinja.globals.update(asset=asset, picture=picture, flower_picture=flower_picture, seal=seal)
    jinja.globals.update(fleur=rulebook, sheaf=deck)
    jinja.filters.update(say=say, date=date, initial=initial, gains=rulebook.gains)
    jinja.filters.update(counted=words.counted, listed=words.listed, ordinal=words.ordinal)


@cache
def picture(name: str) -> Markup:
    return Markup('<svg class="pic" aria-hidden="true"><use href="{}#{}"/></svg>').format(asset("pictures.svg"), name)


@lru_cache(maxsize=128)
def flower_symbol(id: str) -> str:
    """A flower without a picture of its own gets the plain one."""
    return f"f-{id}" if f'id="f-{id}"'.encode() in files()["pictures.svg"] else "f-plain"


def flower_picture(flower: deck.Flower) -> Markup:
    return picture(flower_symbol(flower.id))


def seal(version: int | None = None) -> Markup:
    """A form's hidden fields: its CSRF token, a key for the tap, and the version that the page shows."""
    shown = "" if version is None else _HIDDEN.format("version", int(version))
    return Markup(_HIDDEN.format("csrf_token", generate_csrf()) + _HIDDEN.format("key", new_token()) + shown)


def resealed(page: str) -> str:
    """A page drawn for another browser, with this one's token and new keys."""
    return _SEAL.sub(lambda _: seal(), page)


def say(sentence: str) -> Markup:
    """Isolates right-to-left names, which would otherwise pull nearby numbers and names out of order."""
    return Markup(_RUN.sub(r"<bdi>\g<0></bdi>", str(escape(sentence))))


def initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), name[0]).upper()[0]


def date(moment: str) -> str:
    local = datetime.fromisoformat(moment).astimezone()
    return f"{local.day} {local:%B %Y}"
