"""Telling browsers apart. The cookie holds a random id and nothing else."""

import hashlib
from datetime import timedelta

from flask import Blueprint, Flask, Request, Response, current_app, g, request, session
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin
from flask_wtf.csrf import CSRFProtect

from companion.store.tokens import TOKEN, new_token
from companion.web.support.services import signing_key

_COOKIE = "companion"
# Chromium keeps no cookie for longer than this. Home renews it.
_LIFETIME = timedelta(days=400)


class CookieOnly(SessionInterface):
    """A session that stores only the browser's id, from which `read_cookie` derives Flask-WTF's token."""

    def open_session(self, app: Flask, request: Request) -> SessionMixin:
        return SecureCookieSession()

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.permanent:
            set_cookie(response, _COOKIE, session["id"], _LIFETIME)


def set_cookie(response: Response, name: str, value: str, lifetime: timedelta) -> None:
    path, secure = request.root_path or "/", request.is_secure
    response.set_cookie(name, value, lifetime, path=path, secure=secure, httponly=True, samesite="Lax")


def install(app: Flask) -> None:
    app.session_interface = CookieOnly()
    # A game outlasts the default hour. `identify` makes the check, once the session is filled.
    app.config.update(WTF_CSRF_TIME_LIMIT=None, WTF_CSRF_CHECK_DEFAULT=False)
    CSRFProtect(app)


def browser_blueprint(name: str) -> Blueprint:
    """Makes a blueprint for pages that need to know the browser, and whose forms need its CSRF token."""
    blueprint = Blueprint(name, __name__)
    blueprint.before_request(identify)
    return blueprint


def identify() -> None:
    """Sets `g.browser`, and checks the CSRF token of any form."""
    read_cookie()
    if request.method == "POST":
        current_app.extensions["csrf"].protect()


def read_cookie() -> None:
    """Sets `g.browser` from the cookie, or from a new id if there is none."""
    # Flask-WTF signs its token with the app's secret key, which this loads.
    signing_key()
    id = request.cookies.get(_COOKIE, "")
    if not TOKEN.fullmatch(id):
        id = new_token()
        # Another site's form arrives without our cookie, and must not replace it.
        session.permanent = not from_another_site()
    # Only digests reach pages and the database, so neither gives the cookie away.
    digest = hashlib.sha256(id.encode()).hexdigest()
    session.update(id=id, csrf_token=digest[32:])
    g.browser = digest[:32]


def renew_cookie() -> None:
    session.permanent = True


def from_another_site() -> bool:
    return request.method == "POST" and request.origin not in (
        None,
        f"http://{request.host}",
        f"https://{request.host}",
    )
