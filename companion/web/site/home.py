"""Home."""

from itertools import islice

from flask import g, render_template

from companion.play.overview import listed, summaries, summary
from companion.web.support.browser import personal, renew_cookie
from companion.web.support.services import services
from companion.web.table.play import watched_games

blueprint = personal("home")

_LOOK_BACK = 20
_OFFERED = 2


@blueprint.get("/")
def page() -> str:
    renew_cookie()
    recent = summaries(services().library, (row.head for row in listed(services().library, g.browser)[:_LOOK_BACK]))
    in_progress = list(islice((game for game in recent if not (game.finished or game.damaged)), _OFFERED))
    own = {game.id for game in in_progress}
    watched = [game for game in map(summary, watched_games()) if not game.finished and game.id not in own]
    return render_template("site/home.html", in_progress=in_progress, watched=watched)
