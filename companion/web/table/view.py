"""The part of a view that every game has. static/js/pad/view.js builds the same from a sheet.

A view is plain JSON that holds every name and figure that a game's screens show.
"""

from collections.abc import Callable

from companion.formats.jsontext import Json
from companion.rules import story
from companion.rules.log import Redo, Undo
from companion.rules.moves import Move, PlayerMove
from companion.rules.replay import Replay
from companion.rules.table import Table
from companion.rules.timeline import displayed_table
from companion.rules.words import capitalised
from companion.web.support.clock import format_date


def game_view(game: Replay[Table], created: str) -> Json:
    """Returns who is playing and how far the game has come. `names`, `colours` and `attendance` are by seat."""
    table = displayed_table(game)
    setup = table.setup
    return {
        "title": setup.title,
        "date": format_date(game.log.corrected_date or created),
        "names": list(setup.names),
        "colours": list(setup.colours),
        "attendance": [capitalised(table.attendance(seat)) for seat in range(len(setup.players))],
        "order": list(table.order),
        "leavers": list(table.leavers),
        "round": table.round,
        "first": None if table.over else table.first,
        "over": table.over,
        "latest": story.latest(game),
        "taken_back": taken_back(game),
        "can_undo": bool(game.log.standing),
        "can_redo": bool(game.log.undone),
    }


def taken_back(game: Replay[Table]) -> bool:
    """Whether the last entry is an undo or a redo."""
    return bool(game.version) and isinstance(game.log.entries[-1], Undo | Redo)


def log_line(round: int, line: story.LogLine) -> Json:
    return {
        "round": round,
        "seat": line.move.player if isinstance(line.move, PlayerMove) else None,
        "text": line.text,
        "struck": line.struck,
        "correction": line.correction,
        "flags": list(line.flags),
    }


def line_name(id: tuple[int, int]) -> str:
    return f"{id[0]}.{id[1]}"


def correction_url(log_url: str, line: story.LogLine) -> str | None:
    """Returns the address that corrects the line, if it can be corrected. A log has too many lines for `url_for`."""
    return f"{log_url}/{line.number}/{line.part}?line={line_name(line.line)}" if line.line else None


def notes(game: Replay[Table], about: Callable[[Move | None], bool] = lambda _: True) -> list[Json]:
    """Returns the log's lines that carry a correction or a flag, for the moves that `about` accepts."""
    rounds = story.by_round(game).items()
    return [log_line(round, line) for round, lines in rounds for line in lines if line.noted and about(line.move)]
