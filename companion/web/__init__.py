"""The Flask app."""

import logging

from flask import Flask
from flask_compress import Compress
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.formats.limits import MAX_BYTES
from companion.lab.odds import odds
from companion.rules.sheaf.deck import Reading
from companion.settings import Settings, from_environment
from companion.store.database import Unavailable
from companion.web import (
    api,
    assets,
    browser,
    corrections,
    counts,
    errors,
    friends,
    home,
    markup,
    offline,
    past,
    printout,
    privacy,
    rulebooks,
    scorer,
    setups,
    sharing,
    tables,
)
from companion.web.services import Services

# These need neither the cookie nor a CSRF token.
_ANONYMOUS = (api, assets, offline, rulebooks, scorer)
_PERSONAL = (home, setups, tables, friends, counts, corrections, printout, sharing, past)


def create_app(settings: Settings | None = None) -> Flask:
    """Settings default to the environment's. The database is migrated before the app is returned."""
    app = _build(settings or from_environment())
    database = app.extensions["companion"].database
    try:
        database.prepare()
    except Unavailable as error:
        logging.getLogger(__name__).warning("%s. Pages that need it answer 503 until it is back.", error)
    database.close()
    return app


def create_for_forking() -> Flask:
    """For `companion serve`: the odds are worked out once for all workers, and no connection is opened."""
    settings = from_environment()
    odds(settings.deck, Reading())
    return _build(settings)


def _build(settings: Settings) -> Flask:
    app = Flask(__name__, static_folder=None, template_folder=assets.folder("templates"))
    app.jinja_environment = markup.Templates
    app.config.update(
        SECRET_KEY=settings.secret_key,
        MAX_CONTENT_LENGTH=MAX_BYTES,
        MAX_FORM_MEMORY_SIZE=MAX_BYTES,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_LEVEL=4,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    app.url_map.strict_slashes = False
    app.extensions["companion"] = Services(settings)
    Compress(app)
    for part in (browser, errors, markup, privacy):
        part.install(app)
    for subject in _ANONYMOUS:
        app.register_blueprint(subject.blueprint)
    for subject in _PERSONAL:
        app.register_blueprint(subject.blueprint)
        app.before_request_funcs[subject.blueprint.name].append(browser.identify)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=1, x_proto=1, x_host=1)  # type: ignore[method-assign]
    return app
