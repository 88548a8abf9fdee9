"""What a page needs once its taps have not landed: what was recorded instead."""

from collections.abc import Iterator

from flask import Response, request

from companion.rules import story
from companion.rules.moves import Move, OwnCount
from companion.rules.replay import Replay, T
from companion.rules.table import Objection
from companion.web.support.browser import personal
from companion.web.support.responses import as_json
from companion.web.support.services import services

blueprint = personal("unsaved")

_MOST_TOLD = 8


@blueprint.get("/games/<id>/since/<int:version>")
def since(id: str, version: int) -> Response:
    """The latest entries after that version, in the log's words, and how many came before them."""
    stored = services().library.find(id)
    game = stored.replay
    seen = game.at(max(version, game.version - _MOST_TOLD))
    earlier, told = max(seen.version - version, 0), []
    for entry in game.log.entries[seen.version :]:
        told.append(story.latest(seen := seen.plus([entry])))
    return as_json({"version": game.version, "etag": stored.tag, "earlier": earlier, "told": told})


def about_its_round(before: Replay[T], after: Replay[T]) -> Iterator[Objection]:
    """A tap that is recorded late names the round that it was made in. Only a count carries over unasked."""
    meant, now, entry = request.form.get("tapped_in", type=int), before.table.round, after.log.entries[-1]
    if meant is None or meant == now or not isinstance(entry, Move):
        return
    if meant > now or not (isinstance(entry.main, OwnCount) and entry.main.carries_over):
        yield Objection("other-round", f"This was meant for round {meant}, and the game is in round {now}.")
