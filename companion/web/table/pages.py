"""Finding a game, its addresses, and drawing a page about it."""

from functools import partial
from typing import Any, TypeGuard

from flask import Response, abort, g, request, url_for

from companion.play.game import Game
from companion.rules import story
from companion.rules.log import Redo, Undo
from companion.rules.replay import T
from companion.rules.table import Table
from companion.rules.timeline import as_shown
from companion.web.support.clock import written
from companion.web.support.responses import page
from companion.web.support.services import services
from companion.web.table.following import news_tag, rematches, under_way
from companion.web.table.pad import sheet_of
from companion.web.table.screens import screens_of


def find_game(id: str, kind: type[T], seat: int = 0) -> Game[T]:
    """For one game's own pages: another game, or one without that seat, has no such page."""
    game = services().library.find(id)
    if not _is_a(game, kind) or seat >= len(game.replay.table.setup.players):
        abort(404)
    return game


def _is_a(game: Game[Table], kind: type[T]) -> TypeGuard[Game[T]]:
    return isinstance(game.replay.table, kind)


def watching() -> bool:
    return request.path.startswith("/watch/")


def table_url(game: Game[Table], **query: Any) -> str:
    if watching():
        return url_for("play.watch", token=game.row.watch, **query)
    return url_for("play.table", id=game.id, **query)


def print_url(game: Game[Table], **query: Any) -> str:
    prefix, token = ("watch", game.row.watch) if watching() else ("games", game.id)
    return url_for("printout.page", prefix=prefix, token=token, **query)


def game_page(template: str, game: Game[Table], /, **context: object) -> Response:
    """A watcher's page is given no way to the playing link."""
    replay, screens = game.replay, screens_of(game.replay)
    following = rematches(game.id) if replay.table.over else []
    rematch = under_way(following)
    g.game, g.names = game, replay.table.setup.names
    return page(
        template,
        base=table_url(game),
        table_url=partial(table_url, game),
        print_url=partial(print_url, game),
        game_url=None if watching() else partial(url_for, id=game.id),
        watching=watching(),
        screens=screens,
        picture_title=f"{screens.setup.title}, {written(game.row.created)}",
        version=game.version,
        tag=news_tag(game.tag, following),
        etag=game.tag,
        rematch_url=rematch and table_url(rematch),
        taken_back=bool(game.version) and isinstance(replay.log.entries[-1], Undo | Redo),
        replay=replay,
        score_sheet=partial(sheet_of, game),
        log=replay.log,
        flags=replay.breaches,
        latest=story.latest(replay),
        table=as_shown(replay),
        setup=replay.table.setup,
        **context,
    )
