"""Who is playing: leaving, coming back, joining and changing seats."""

from collections.abc import Iterable

from flask import Response, request, url_for
from wtforms import StringField

from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.formats.text import person_key
from companion.play.record import Questions
from companion.rules.moves import EndRound
from companion.rules.replay import Replay
from companion.rules.seating import MAX_SEATS, Seats
from companion.rules.table import COLOURS, Objection, Player, Table
from companion.rules.timeline import displayed_table
from companion.web.support.browser import browser_blueprint
from companion.web.support.forms import Choice, Name, add_error, form_view, raise_if_invalid, with_fields
from companion.web.support.services import services
from companion.web.table.forms import MoveForm, UnknownButton
from companion.web.table.pages import game_page, table_url
from companion.web.table.recording import MoveSubmission
from companion.web.table.screens import screens_of
from companion.web.table.setup_forms import name_field, shared_pawns
from companion.web.table.setups import suggested_names

blueprint = browser_blueprint("seats")


class SeatsForm(MoveForm[Table]):
    # The button's value is `leave`, `return` or `up`, with a seat. Without it, a newcomer joins.
    do = StringField(default="")


@blueprint.route("/games/<id>/seats", methods=["GET", "POST"])
def page(id: str) -> Response:
    game = services().library.find(id)
    form_class, defaults = _form_for(game.replay), _defaults(game.replay.table)
    form = form_class.for_request(game.replay, defaults)
    post = MoveSubmission(game, form)
    if request.method == "POST":
        with post:
            seen = post.game_as_seen()
            if form.do.data:
                _record(post, seen, _change(seen, form.do.data))
            else:
                _record(post, seen, _joining(seen, form), _ask_about_pawn)
            reordering = (form.do.data or "").startswith("up:")
            return post.redirect(url_for(".page", id=id) if reordering else table_url(game))

    table = post.game.replay.table
    if post.asks("round-played"):
        post.offer(f"Start round {table.round + 1} first", f"Play round {table.round}")
    form = form_class.fresh(post.game.replay, defaults) if form.do.data else form
    known_names = [name for name in suggested_names() if name not in table.setup.names]
    screen = seats_screen(displayed_table(post.game.replay)) | {"fields": form_view(form), "known_names": known_names}
    return game_page("table/shared/seats.html", post.game, post.notice, form=form, screen=screen)


def seats_screen(table: Table) -> Json:
    setup = table.setup
    return {
        "game": setup.game,
        "fewest": setup.seats[0],
        "most": setup.seats[-1],
        "away": [(seat, table.absence(seat)) for seat in table.away],
        "neighbours": [(seat, setup.names[seat]) for seat in table.order],
        "no_room": _no_room(table),
    }


def _record(
    post: MoveSubmission[Table], seen: Replay[Table], change: Seats, questions: Questions[Table] | None = None
) -> None:
    """Records a change of seats, after asking whether to start the next round first.

    A player who joins is added to the current round, which may already be complete.
    """
    someone_comes = set(change.order) - set(seen.table.order)
    complete = someone_comes and screens_of(seen).round_complete(seen.table)
    if complete and "instead" in request.form:
        # A change of seats cannot be in a batch, so the round ends by an entry of its own.
        post.record_first(EndRound())
        change = seen.table.seating.between_rounds(change)
    elif complete:
        post.form.ask([Objection("round-played", f"{complete} Whoever comes now would be part of it too.")])
    post.record(change, questions)


def _form_for(game: Replay[Table]) -> type[SeatsForm]:
    setup = game.table.setup
    own = screens_of(game).setup_form(screens_of(game).blank_setup()).seat_fields(0)
    # Every seat is a choice, so that one who has just left on another phone gets the race's message.
    after = Choice("Sits after", dict(enumerate(setup.names)))
    return with_fields(SeatsForm, own | {"name_0": Name("Name"), "after": after})


def _defaults(table: Table) -> dict[str, object]:
    spare = next((colour for colour in COLOURS if colour not in table.setup.colours), None)
    return {"after": table.order[-1], "colour_0": spare}


def _no_room(table: Table) -> str:
    """Says why nobody can join. It is empty if someone can."""
    most = table.setup.seats[-1]
    if len(table.order) == most:
        return f"{table.setup.title} has room for {most} players, so someone must leave first."
    return f"A game takes up to {MAX_SEATS} players in all." if len(table.setup.players) == MAX_SEATS else ""


def _joining(seen: Replay[Table], form: SeatsForm) -> Seats:
    table, screens, name = seen.table, screens_of(seen), name_field(form, 0)
    if reason := _no_room(table):
        raise UserError(reason)
    if not name.value:
        add_error(name, "Enter the new player's name.")
    for seat, taken in enumerate(table.setup.names):
        if person_key(taken) == person_key(name.value):
            remedy = "Add an initial to tell them apart." if seat in table.order else "To bring them back, tap Returns."
            add_error(name, f"{taken} already has a seat in this game. {remedy}")
    player = screens.setup_form(screens.blank_setup()).player(form, 0, Player(""))
    raise_if_invalid(form)
    return Seats(_seated_after(table.order, [form["after"].data], len(table.setup.players)), (player,))


def _change(seen: Replay[Table], do: str) -> Seats:
    table = seen.table
    order, allowed = list(table.order), table.setup.seats
    what, _, whom = do.partition(":")
    seat = next((seat for seat in range(len(table.setup.players)) if str(seat) == whom), -1)
    if what == "leave" and seat in order:
        if len(order) == allowed[0]:
            raise UserError(f"A game needs at least {allowed[0]} players. Let someone join first, or finish the game.")
        order.remove(seat)
    elif what == "up" and seat in order[1:]:
        at = order.index(seat)
        order[at - 1 : at + 1] = seat, order[at - 1]
    elif what == "return" and seat in table.away:
        if len(order) == allowed[-1]:
            raise UserError(_no_room(table))
        return back_in_place(seen, seat)
    else:
        raise UnknownButton
    return Seats(tuple(order))


def back_in_place(game: Replay[Table], seat: int) -> Seats:
    """Seats a returning player after the nearest player who sat before them when they left."""
    tables = (game.before(index) for index in reversed(range(len(game.steps))))
    old = next(table.order for table in tables if seat in table.order)
    return Seats(_seated_after(game.table.order, reversed(old[: old.index(seat)]), seat))


def _seated_after(order: tuple[int, ...], neighbours: Iterable[int], seat: int) -> tuple[int, ...]:
    at = next((order.index(neighbour) + 1 for neighbour in neighbours if neighbour in order), 0)
    return (*order[:at], seat, *order[at:])


def _ask_about_pawn(before: Replay[Table], after: Replay[Table]) -> list[Objection]:
    players = after.table.setup.players
    return shared_pawns(players[seat] for seat in after.table.order if players[seat].colour == players[-1].colour)
