"""Finding a game, building its addresses, and rendering a page about it."""

from collections.abc import Mapping
from functools import partial
from typing import Any, TypeGuard

from flask import Response, abort, request, url_for

from companion.formats.jsontext import Json
from companion.play.game import Game
from companion.rules.replay import T
from companion.rules.table import Table
from companion.rules.timeline import displayed_table
from companion.web.support.markup import came_from
from companion.web.support.responses import Notice, TemplateName, page
from companion.web.support.services import services
from companion.web.table.forms import MoveForm
from companion.web.table.pad import table_as_sheet
from companion.web.table.rematches import news_tag, rematch_in_play, rematches
from companion.web.table.screens import screens_of
from companion.web.table.view import game_view

_IMPORTED = {
    "new": "The game was imported.",
    "same": "This game is already here, so nothing was added.",
    "ahead": "This game is already here, and further on than the file.",
    "extended": "This game was already here, and has been brought up to date.",
}


def find_game(id: str, kind: type[T], seat: int = 0) -> Game[T]:
    """Loads a game for one of its own kind's pages. Another kind of game, or one without that seat, is a 404."""
    game = services().library.find(id)
    if not _is_a(game, kind) or seat >= len(game.replay.table.setup.players):
        abort(404)
    return game


def _is_a(game: Game[Table], kind: type[T]) -> TypeGuard[Game[T]]:
    return isinstance(game.replay.table, kind)


def watching() -> bool:
    """Whether the request came by the watching link. Its page must never hold the playing link."""
    return request.path.startswith("/watch/")


def chosen_seat(game: Game[Table]) -> int | None:
    """Returns the seat that the address asks to move for, if any."""
    seat = request.args.get("player", type=int)
    return seat if seat in range(len(game.replay.table.setup.players)) and not watching() else None


def table_url(game: Game[Table], **query: Any) -> str:
    if watching():
        return url_for("play.watch", token=game.row.watch, **query)
    return url_for("play.table", id=game.id, **query)


def game_links(game: Game[Table]) -> Json:
    """Returns the addresses that shared templates link to. A watcher gets none that could change the game."""
    home, table = url_for("home.page"), table_url(game)
    if watching():
        return {"home": home, "table": table, "print": url_for("printout.page", prefix="watch", token=game.row.watch)}
    return {
        "home": home,
        "table": table,
        "print": url_for("printout.page", prefix="games", token=game.id),
        "back": came_from() or table,
        "log": url_for("corrections.log", id=game.id),
        "seats": url_for("seats.page", id=game.id),
        "setup": url_for("setup_changes.correct", id=game.id),
        "export": url_for("api.export", id=game.id),
        "rematch": url_for("setups.again", id=game.id),
    }


def import_note(game: Game[Table]) -> str:
    """Says what importing a file did, on the page that the import led to. The note goes with the next move."""
    note = _IMPORTED.get(request.args.get("imported", ""), "")
    if not note or request.args.get("at") != str(game.version) or watching():
        return ""
    if request.args.get("read_as"):
        return f"{note} The file was read as Windows-1252: if a name looks wrong, use Change set-up."
    return note


def game_page(
    template: TemplateName,
    game: Game[Table],
    notice: Notice | None = None,
    /,
    *,
    view: Json | None = None,
    links: Mapping[str, str] | None = None,
    form: MoveForm[Any] | None = None,
    **context: object,
) -> Response:
    """Renders a page about a game. `view` replaces the one that every game has, and `links` add to the usual."""
    replay = game.replay
    later_games = rematches(game.id) if replay.table.over else []
    rematch = rematch_in_play(later_games)
    all_links = {**game_links(game), **(links or {})}
    return page(
        template,
        notice,
        # A shared template reads only these, and any `screen` in the context.
        view=view or game_view(replay, game.row.created),
        links=all_links,
        base=all_links["table"],
        watching=watching(),
        seen=_version_and_tag(game, game.version),
        form_seen=_version_and_tag(game, form.version.data) if form else None,
        # The rest is for templates that only the server renders.
        form=form,
        table=displayed_table(replay),
        setup=replay.table.setup,
        names=replay.table.setup.names,
        screens=screens_of(replay),
        game_url=None if watching() else partial(url_for, id=game.id),
        import_note=import_note(game),
        news_tag=news_tag(game.tag, later_games),
        rematch_url=rematch and table_url(rematch),
        score_sheet=partial(table_as_sheet, game),
        **context,
    )


def _version_and_tag(game: Game[Table], version: int | None) -> Json | None:
    return None if version is None else {"version": version, "etag": game.tag_at(version)}
