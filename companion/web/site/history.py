"""What a browser's finished games add up to."""

from flask import g, render_template

from companion.lab.history import added_up
from companion.play.overview import finished
from companion.web.support.browser import personal
from companion.web.support.services import services

blueprint = personal("history")


@blueprint.get("/history")
def page() -> str:
    damaged: list[str] = []
    results = finished(services().library, g.browser, lambda game: damaged.append(game.name))
    return render_template("site/history.html", history=added_up(result for _, result in results), damaged=damaged)
