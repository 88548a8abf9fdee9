"""Home: the games to resume, and each game's tiles."""

from itertools import islice

from flask import g, render_template

from companion.play.overview import listed, summaries, summary
from companion.web.support.browser import browser_blueprint, renew_cookie
from companion.web.support.services import services
from companion.web.table.play import watched_games

blueprint = browser_blueprint("home")

# Home offers to resume this many of this many latest games.
_OFFERED, _LOOK_BACK = 2, 20


@blueprint.get("/")
def page() -> str:
    renew_cookie()
    library = services().library
    recent = summaries(library, (row.head for row in listed(library, g.browser)[:_LOOK_BACK]))
    in_progress = list(islice((game for game in recent if not (game.finished or game.damaged)), _OFFERED))
    own = {game.id for game in in_progress}
    watched = [game for game in map(summary, watched_games()) if not game.finished and game.id not in own]
    return render_template("site/home.html", in_progress=in_progress, watched=watched)
