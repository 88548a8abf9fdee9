"""What a browser's finished games add up to."""

from flask import g, render_template

from companion.lab.history import history
from companion.play.outcome import settled
from companion.store.games import newest
from companion.web.support.browser import personal
from companion.web.support.services import services

blueprint = personal("history")


@blueprint.get("/history")
def page() -> str:
    games = services().library.each(newest(services().database, g.browser))
    return render_template("site/history.html", history=history(game.replay for game in games if settled(game)))
