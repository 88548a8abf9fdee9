"""A La Petite Fleur table's own address: it records a tap, or shows the screen that the game has reached."""

from flask import Response, request, url_for

from companion.play.game import Game, settled
from companion.rules.fleur.rounds import tracked
from companion.rules.fleur.table import FleurTable
from companion.web.fleur.board import board_screen, look_ahead
from companion.web.fleur.final_count import count_page
from companion.web.fleur.forms import FleurTapForm, TalliesForm
from companion.web.fleur.view import standings, table_view
from companion.web.support.responses import Notice
from companion.web.table.pages import chosen_seat, game_links, game_page, import_note, table_url, watching
from companion.web.table.recording import MoveSubmission


def table_page(game: Game[FleurTable]) -> Response:
    if request.method != "POST":
        return _screen(game)
    form = FleurTapForm()
    post = MoveSubmission(game, form)
    with post:
        post.record(form.entry(post.game_as_seen()))
        app_rolled = (form.do.data or "").startswith("roll")
        return post.redirect(table_url(game, rolled=form.version.data if app_rolled else None))
    return _screen(post.game, post.notice)


def _screen(game: Game[FleurTable], notice: Notice | None = None) -> Response:
    replay, table, created = game.replay, game.replay.table, game.row.created
    # Choosing a player after the end means playing on, so it leads to the board.
    chosen, is_tracked = chosen_seat(game), bool(tracked(table.setup))
    if chosen is None and settled(game):
        links = {} if watching() else {"count": url_for("fleur.final_count.page", id=game.id)}
        view = standings(replay, created, settled=True)
        return game_page("fleur/shared/result.html", game, notice, view=view, links=links)
    if request.args.get("view") == "now" and is_tracked and not table.over:
        return game_page("fleur/now.html", game, notice, view=standings(replay, created, settled=False))
    if not watching() and (not is_tracked or (table.over and chosen is None)):
        return count_page(game, TalliesForm.for_table(table).fresh(replay), notice)
    return _board(game, table.next if chosen is None else chosen, notice)


def _board(game: Game[FleurTable], seat: int | None, notice: Notice | None) -> Response:
    table, view = game.replay.table, table_view(game.replay, game.row.created)
    thrown = request.args.get("rolled") == str(game.version - 1)
    links, round = game_links(game), request.args.get("round", type=int)
    screen = board_screen(game.replay, seat, links, thrown, round) | {"imported": import_note(game)}
    if watching():
        return game_page("fleur/helpers.html", game, view=view, screen=screen)
    links["catch_up"] = url_for("fleur.tallies.catch_up", id=game.id)
    if not table.over:
        screen["ahead"] = look_ahead(game.replay, seat, screen, view, links)
    template = "fleur/helpers.html" if table.setup.mode == "helpers" else "fleur/shared/quick.html"
    return game_page(template, game, notice, view=view, links=links, screen=screen)
