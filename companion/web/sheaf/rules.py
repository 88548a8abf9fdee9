"""The rules, with the served deck or with a game's own."""

from flask import Blueprint, render_template

from companion.rules.sheaf.deck import Deck
from companion.rules.sheaf.table import SheafTable
from companion.web.table.pages import find_game

blueprint = Blueprint("rules", __name__)


@blueprint.get("/games/<id>/rules")
def of_a_game(id: str) -> str:
    return page_for(find_game(id, SheafTable).replay.table.setup.deck, served=False)


def page_for(deck: Deck, served: bool = True) -> str:
    return render_template("sheaf/rules.html", deck=deck, served=served)
