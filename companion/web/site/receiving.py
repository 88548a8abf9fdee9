"""Import, and the score pad's Move to the server and Save to the table. play/importing.py does the storing."""

from flask import Blueprint, Response, g, url_for

from companion.formats.fields import Fields, Value
from companion.formats.gamefile import GameFile, game_text, read_game
from companion.formats.limits import UserError
from companion.formats.text import is_read_as_1252
from companion.formats.upload import read_upload
from companion.play.continuing import Handover, continued, landed
from companion.play.damage import Damaged
from companion.play.game import Game
from companion.play.importing import Received, held_by, join, receive, recognised, saved_to, uid_for
from companion.play.library import NotFound
from companion.play.overview import listed
from companion.play.record import check_key
from companion.rules.table import Table
from companion.store.browsers import add_to_list
from companion.store.games import made_by
from companion.web.support.browser import read_cookie
from companion.web.support.clock import table_time
from companion.web.support.responses import as_json, json_body
from companion.web.support.services import admit_new_game, derived_id, services, start_game
from companion.web.table.pad import pad_of
from companion.web.table.pages import table_url

blueprint = Blueprint("receiving", __name__)
# The pad's pages are the same for every phone, and so hold no CSRF token. No other site can send JSON with our cookie.
blueprint.before_request(read_cookie)


class TableErased(UserError):
    code = "erased"


def import_file(data: bytes, key: str) -> str:
    """Imports a game file, and returns the address to go on to. `key` names the tap on Import."""
    file, library = read_upload(data, services().deck), services().library
    origin = derived_id(g.browser, key, game_text(file))
    if file.replay.version:
        uid = file.uid or recognised(library, file, g.browser)
        received = _receive_whole(file, _held(file, uid=uid) or saved_to(library, g.browser, uid), origin)
    else:
        # A file with no entries is a template.
        received = Received(start_game(file._replace(uid=None, created=file.created or table_time()), origin), "new")
    # A second tap on Import finds the game that the first made.
    if received.how == "same" and made_by(library.database, origin):
        received = received._replace(how="new")
    read_as = "1252" if is_read_as_1252(data) else None
    return _question_about(received) or table_url(
        received.game, imported=received.how, at=received.game.version, read_as=read_as
    )


@blueprint.post("/sheets")
def sheet() -> Response:
    """Takes a sheet from the score pad. The answer names the last key that it held, so that the phone may erase it."""
    fields = Value(json_body(), "Sheet").fields(("id", "file", "keys", "from", "anyway"))
    file, id = read_game(fields["file"].raw, services().deck), _read_key(fields["id"])
    if len(keys := fields["keys"].items()) != file.replay.version:
        fields["keys"].refuse(f"there are {len(keys):,} keys for {file.replay.version:,} entries.")
    origin = derived_id(g.browser, id)
    last = _read_key(Value(keys.raw[-1], "Sheet, last key")) if keys and keys.raw[-1] is not None else None
    if "from" in fields:
        received, question = _save_to_table(fields, file, origin)
    else:
        # A migrated sheet has its id as its uid. The last release may have moved it with the answer lost.
        held = _held(file, uid=file.uid) or (_held(file, created=file.created) if file.uid == id else [])
        received = _receive_whole(file, held, origin)
        question = _question_about(received)
    return as_json({"how": received.how, "table": table_url(received.game), "question": question, "last": last})


def _read_key(value: Value) -> str:
    # A table's keys for a sheet's entries are the sheet's with a few more characters.
    check_key(f"{value.text()}-back-2000")
    return value.text()


def _held(file: GameFile, **columns: str | None) -> list[Game[Table]]:
    """Finds this browser's games with those columns. One with another starting set-up is left out, whatever its uid."""
    return [
        game for game in held_by(services().library, g.browser, **columns) if game.replay.start == file.replay.start
    ]


def _receive_whole(file: GameFile, held: list[Game[Table]], origin: str) -> Received:
    uid = held[0].row.uid if held else uid_for(services().library, file)
    given = Game.unstored(file._replace(uid=uid, created=file.created or table_time()))
    return receive(services().library, given, held, g.browser, origin, admit_new_game)


def _save_to_table(fields: Fields, file: GameFile, origin: str) -> tuple[Received, str | None]:
    """Adds a sheet to the table that it began at. Returns the outcome, and the address of any question about it."""
    library, handover = services().library, _read_handover(fields)
    table = _table_named(fields["from"].fields()["id"].text())
    if table and table.replay.start.game != file.replay.start.game:
        raise UserError("This sheet and its table are of different games.")
    if table:
        add_to_list(library.database, g.browser, table.id)
    held = held_by(library, g.browser, uid=table.row.uid) if table else _held(file, uid=file.uid)
    if not (table or held or made_by(library.database, origin) or "anyway" in fields):
        raise TableErased("This sheet's table has been erased, or is damaged.")
    adapt = pad_of(file.replay.start).from_sheet
    # A copy can stand in for the table only where a tag shows that it has the same beginning.
    beginnings = filter(None, [table, *(held if handover.tag else ())])
    attempts = (continued(game, handover, file.replay.log, adapt) for game in beginnings)
    if given := next(filter(None, attempts), None):
        # A sheet whose moves were all undone is not worth a copy, unless one of them had reached the table.
        all_undone = max(file.replay.log.standing, default=0) <= len(handover.inherited)
        if table and all_undone and not landed(table, handover):
            return join(library, given, held) or Received(table, "same"), None
        received = receive(library, given, held, g.browser, origin, admit_new_game)
    elif table:
        # The table has been restored from a backup, so the sheet has only its own account of the game before it.
        given = Game.unstored(file._replace(uid=table.row.uid, created=table.row.created))
        copies = [game for game in held if game.id != table.id]
        received = receive(library, given, copies, g.browser, origin, admit_new_game, aside=True)
    else:
        received = _receive_whole(file, held, origin)
    elsewhere = bool(table and received.game.id != table.id)
    return received, _question_about(received, elsewhere)


def _table_named(id: str) -> Game[Table] | None:
    try:
        return services().library.find(id)
    except (NotFound, Damaged):
        return None


def _read_handover(fields: Fields) -> Handover:
    handover = fields["from"].fields(("id", "tag", "version", "withdrawn", "inherited"))
    keys, id = list(fields["keys"].items()), fields["id"].text()
    inherited = handover["inherited"].number(0, len(keys))
    return Handover(
        sheet_id=id,
        version=handover["version"].number(0, 1_000_000),
        tag=handover["tag"].text() if "tag" in handover else None,
        withdrawn=tuple(key.text() for key in handover["withdrawn"].items()),
        inherited=[None if key.raw is None else key.integer() for key in keys[:inherited]],
        keys=[_read_key(key) for key in keys[inherited:]],
    )


def _question_about(received: Received, elsewhere: bool = False) -> str | None:
    """Returns where to ask which copy counts, if this game does not, or was stored `elsewhere` than at its table."""
    library, game = services().library, received.game
    add_to_list(library.database, g.browser, game.id)
    rows = listed(library, g.browser, game.row.uid)
    if any(row.copies and (elsewhere or row.head.id != game.id) for row in rows):
        return url_for("past.copies", id=game.id)
    return None
