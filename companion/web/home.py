"""Home."""

from flask import Blueprint, g, render_template

from companion.play.outcome import settled, status
from companion.store.games import newest
from companion.web.browser import renew_cookie
from companion.web.services import services

blueprint = Blueprint("home", __name__)

_LOOK_BACK = 20
_OFFERED = 2


@blueprint.get("/")
def page() -> str:
    renew_cookie()
    recent = services().library.each(newest(services().database, g.browser, _LOOK_BACK))
    in_progress = [game for game in recent if not settled(game)][:_OFFERED]
    return render_template("home.html", in_progress=in_progress, status=status)
