"""The Flask app."""

import atexit
import gc
import logging
from collections.abc import Iterator
from typing import Any

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.formats.limits import MAX_BYTES
from companion.rules.sheaf.deck import Deck
from companion.settings import Settings, from_environment
from companion.store.database import Unavailable
from companion.web import api
from companion.web.fleur.screens import FleurScreens
from companion.web.sheaf.screens import SheafScreens
from companion.web.site import home, offline, past, phones, published, receiving, rules
from companion.web.support import assets, browser, errors, markup, privacy
from companion.web.support.quiet_polls import answering_quiet_polls
from companion.web.support.redirects import following_redirects
from companion.web.support.services import Services
from companion.web.table import (
    corrections,
    pad,
    play,
    printout,
    screens,
    seats,
    setup_changes,
    setups,
)
from companion.web.table.screens import Screens

SCREENS: tuple[Screens[Any], ...] = (FleurScreens(), SheafScreens())
_SITE = (api, assets, home, offline, past, phones, receiving, rules)
_TABLE = (play, setups, setup_changes, seats, corrections, printout, pad)


def create_app(settings: Settings | None = None) -> Flask:
    """Builds the app, by default from the environment. It migrates the database, and checkpoints it at exit."""
    app = _build(settings or from_environment())
    database = app.extensions["companion"].database
    try:
        database.prepare()
    except Unavailable as error:
        logging.getLogger(__name__).warning("%s. Pages that need it answer 503 until it is back.", error)
    database.close()
    atexit.register(database.checkpoint)
    return app


def create_for_forking() -> Flask:
    """Builds the app for `companion serve`. Slow work is done once for all workers, and no connection is opened."""
    settings = from_environment()
    for game in SCREENS:
        game.warm_up(settings)
    app = _build(settings)
    # Jinja would otherwise compile each template in every worker, while the first phones wait.
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    # The garbage collector would stall a request for a tenth of a second to scan these objects, which all stay.
    gc.freeze()
    return app


def static_site(deck: Deck) -> Iterator[tuple[str, bytes]]:
    """Yields the path and content of each file for `companion site`. No database is opened."""
    return published.site_files(_build(Settings("sqlite:///unused.db", deck)))


def _build(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=assets.folder("templates"))
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=MAX_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_LEVEL=6,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    app.url_map.strict_slashes = False
    app.extensions["companion"] = services = Services(settings)
    app.teardown_request(services.large_games.done)
    Compress(app)
    for part in (browser, errors, markup, privacy):
        part.install(app)
    for subject in (*_SITE, *_TABLE):
        app.register_blueprint(subject.blueprint)
    screens.install(app, SCREENS)
    # This compiles the shared templates, so that one which cannot be compiled stops the app from starting.
    with app.app_context():
        assets.files()
    wrapped = following_redirects(app.wsgi_app)
    if settings.behind_proxy:
        wrapped = ProxyFix(wrapped, x_for=1, x_proto=1, x_host=1, x_prefix=1)
    app.wsgi_app = answering_quiet_polls(wrapped, services.library)  # type: ignore[method-assign, assignment]
    return app
