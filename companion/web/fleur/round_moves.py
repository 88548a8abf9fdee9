"""One round's moves, for the middle of quick tracking. static/js/fleur/view.js lists the same from a sheet."""

from companion.formats.jsontext import Json
from companion.rules import story
from companion.rules.fleur.moves import Adjust, Event, Invite, as_played
from companion.rules.fleur.table import FleurTable
from companion.rules.moves import EndRound, Finish, Move, PlayerMove
from companion.rules.replay import Replay
from companion.web.fleur.view import gain_view
from companion.web.support.markup import with_query
from companion.web.table.view import correction_url


def round_moves(game: Replay[FleurTable], asked: int | None, log_url: str) -> Json:
    """Lists the moves of the round that was asked for, or else of the one in play."""
    table = game.table
    number = asked if asked and asked in range(1, table.round) else table.round
    lines = [line for line in story.by_round(game).get(number, []) if line.line and not line.struck]

    def address(line: story.LogLine, place: str | None = None) -> str:
        return with_query(correction_url(log_url, line) or "", {"round": number, "place": place})

    moves: dict[int, list[Json]] = {seat: [] for seat in (*table.order, *table.leavers)}
    for line in lines:
        if isinstance(line.move, PlayerMove) and line.move.player in moves and (face := _face(line.move)):
            moves[line.move.player].append(face | {"text": line.text, "address": address(line)})
    # A forgotten move goes just before the round's end or, in the round in play, after its last move.
    endings = [address(line, "before") for line in lines if isinstance(line.move, EndRound | Finish)]
    return {
        "number": number,
        "last": table.round,
        "players": [{"seat": seat, "moves": own} for seat, own in moves.items()],
        "add": endings[0] if endings else address(lines[-1], "after") if lines else None,
        "at_table": False,
    }


def _face(move: Move) -> Json | None:
    """Returns a move's picture and figure, or None if it is neither a roll nor moves a pawn."""
    match as_played(move):
        case Event() as event:
            return {"picture": "event", "gain": gain_view(event.gain)}
        case Invite(friend=friend):
            return {"picture": "friends", "gain": {"friendship": friend.reward.friendship}}
        case Adjust(values=values, add=True) if by := dict(values).get("friendship"):
            return {"picture": "pencil", "gain": {"friendship": by}}
        case Adjust(values=values, add=False) if "friendship" in dict(values):
            return {"picture": "pencil", "gain": {}, "counted": dict(values)["friendship"]}
    return None
