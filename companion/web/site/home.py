"""Home."""

from flask import g, render_template

from companion.play.outcome import settled, status
from companion.store.games import newest
from companion.web.support.browser import personal, renew_cookie
from companion.web.support.services import services
from companion.web.table.watched import watched_games

blueprint = personal("home")

_LOOK_BACK = 20
_OFFERED = 2


@blueprint.get("/")
def page() -> str:
    renew_cookie()
    recent = services().library.each(newest(services().database, g.browser, _LOOK_BACK))
    in_progress = [game for game in recent if not settled(game)][:_OFFERED]
    own = {game.id for game in in_progress}
    watched = [game for game in watched_games() if not settled(game) and game.id not in own]
    return render_template("site/home.html", in_progress=in_progress, watched=watched, status=status)
