"""Another game with the same set-up."""

from datetime import UTC, datetime, timedelta

from flask import Response, g

from companion.formats.gamefile import GameFile
from companion.play.library import NotFound
from companion.rules.replay import replay
from companion.store.tokens import new_token
from companion.web.support.browser import personal
from companion.web.support.forms import PageForm
from companion.web.support.responses import see_other
from companion.web.support.services import derived_id, services, start_game
from companion.web.table.pages import table_url
from companion.web.table.screens import screens_of

blueprint = personal("rematch")

# A phone that taps Rematch joins one that is under way, unless it has lain untouched for this long.
_SAME_REMATCH = timedelta(hours=1)


@blueprint.post("/games/<id>/rematch")
def start(id: str) -> Response:
    old = services().library.find(id).replay
    screens = screens_of(old)
    if form := screens.rematch_page(old.table):
        return form
    new_id = derived_id("rematch", id)
    if _spent(new_id):
        new_id = derived_id("rematch", id, g.browser, PageForm().key.data or new_token())
    return see_other(table_url(start_game(GameFile(replay(screens.rematch_setup(old.table))), new_id)))


def _spent(id: str) -> bool:
    try:
        game = services().library.find(id)
    except NotFound:
        return False
    last_move = datetime.fromisoformat(game.row.updated).astimezone(UTC)
    return game.replay.table.over or last_move < datetime.now(UTC) - _SAME_REMATCH
