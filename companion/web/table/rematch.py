"""Another game for those who are at the table."""

from flask import Response

from companion.formats.dates import zone_of
from companion.formats.gamefile import GameFile
from companion.play.game import Game
from companion.rules.replay import replay
from companion.rules.table import Setup, Table
from companion.store.browsers import pass_on_creators
from companion.web.support.browser import personal
from companion.web.support.clock import table_time
from companion.web.support.responses import see_other
from companion.web.support.services import services, start_game
from companion.web.table.pages import table_url
from companion.web.table.rematch_chain import rematch_origin, rematches, under_way
from companion.web.table.screens import screens_of

blueprint = personal("rematch")


@blueprint.post("/games/<id>/rematch")
def start(id: str) -> Response:
    old = services().library.find(id)
    if url := screens_of(old.replay).rematch_url(old):
        return see_other(url)
    return see_other(table_url(rematch(old, old.replay.table.next_game)))


def rematch(old: Game[Table], setup: Setup) -> Game[Table]:
    """The rematch that is under way, or else a new one with this set-up."""
    following = rematches(old.id)
    if not (game := under_way(following)):
        # A phone that came straight to the table, by its QR code, has not reported its zone.
        file = GameFile(replay(setup), table_time(zone_of(old.row.created)))
        game = start_game(file, rematch_origin(following[-1].id if following else old.id))
        # The table goes on being offered what its creator remembers, whichever phone tapped first.
        pass_on_creators(services().database, old.id, game.id)
    return game
