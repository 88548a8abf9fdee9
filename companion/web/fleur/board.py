"""The screen of a table in play, and its look-ahead: the parts of it that each button would change.

The page carries the look-ahead, so that a phone can show a move at once without knowing the rules.
"""

from collections.abc import Iterator
from typing import NamedTuple

from flask import get_template_attribute

from companion.formats.jsontext import Json
from companion.rules import story
from companion.rules.fleur.moves import Buy, Coin, Event, Invite, Placement, Trade, as_played
from companion.rules.fleur.questions import event_rolls, questions
from companion.rules.fleur.rounds import Round, summaries, tracked
from companion.rules.fleur.rulebook import TALLIES, Friend, Tallies
from companion.rules.fleur.table import FleurTable
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.web.fleur import charts
from companion.web.fleur.buttons import turn_moves, with_implied_moves
from companion.web.fleur.round_moves import round_moves
from companion.web.fleur.view import gain_view
from companion.web.table.view import taken_back

_PARTS = "fleur/shared/board_parts.html"
_CHEAPEST_FRIEND = Friend("", (("wild", 1),), Tallies())
_BRIEF_OBJECTIONS = {"once-per-round": "Once a round", "too-few-coins": "Too few Coins", "too-few-cards": "No cards"}


def board_screen(
    game: Replay[FleurTable], seat: int | None, links: Json, thrown: bool = False, round: int | None = None
) -> Json:
    """Returns all that a move can change on the screen. It offers `seat`'s buttons, and lists that `round`'s moves.

    `thrown` means that the app has just rolled the Event die for this phone.
    """
    table, watching = game.table, "log" not in links
    just_ended = summaries(game)[-2] if game.steps and game.steps[-1].round < table.round else None
    with_helpers = table.setup.mode == "helpers"
    rolls = {} if with_helpers else event_rolls(game)
    return {
        "round": table.round,
        "track": charts.track({at: table.seats[at].tallies.friendship for at in table.order}),
        "news": _news(game, just_ended, watching, thrown),
        "away": [table.setup.names[at] for at in table.leavers],
        "players": [_player(table, at, just_ended, (table.round, at) in rolls) for at in table.order],
        "moves": _moves(table, seat) if with_helpers and not watching else None,
        "round_moves": None if with_helpers or watching else round_moves(game, round, links["log"]),
    }


def _news(game: Replay[FleurTable], just_ended: Round | None, watching: bool, thrown: bool) -> Json:
    table = game.table
    last = game.log.entries[-1] if game.version else None
    # In quick tracking a phone shows a roll before the answer and without a die, unless it had the app throw one.
    if isinstance(last, Move) and last.main and (thrown or watching):
        last = as_played(last.main)
    untracked = not watching and any(not table.known[at].issuperset(tracked(table.setup)) for at in table.order)
    banners = {"over": table.over, "reopened": table.reopened, "last": table.goal_reached, "untracked": untracked}
    banners["first"] = table.round == 1 and table.setup.mode == "helpers" and table.next is not None and not watching
    return {
        "banner": next((name for name, applies in banners.items() if applies), ""),
        "rolled": gain_view(last.gain) if isinstance(last, Event) else None,
        "thrown": thrown,
        "version": game.version,
        "ended": just_ended.number if just_ended and not taken_back(game) else None,
        "first": table.first,
        "latest": story.latest(game),
        "flags": len(game.breaches),
        "watching": watching,
    }


def _player(table: FleurTable, seat: int, just_ended: Round | None, rolled: bool) -> Json:
    own = table.seats[seat]
    gained = just_ended.players[seat].gained if just_ended else {}
    who = {
        "seat": seat,
        "helpers": None if seat in table.waiting or table.setup.mode != "helpers" else own.helpers,
        "first": seat == table.first,
        "next": table.setup.mode == "helpers" and seat == table.next,
        "rolled": rolled,
    }

    def cell(tally: str) -> Json:
        held = getattr(own.tallies, tally)
        return {
            "seat": seat,
            "tally": tally,
            "held": held,
            "amount": held if tally in table.known[seat] else None,
            "gained": gained.get(tally, 0),
            "ended": just_ended.number if just_ended and gained.get(tally) else None,
        }

    return {"who": who, "cells": list(map(cell, tracked(table.setup)))}


def _moves(table: FleurTable, seat: int | None) -> Json:
    return {
        "round": table.round,
        "seat": seat,
        "in_turn": seat == table.next,
        "objections": {} if seat is None else _objections(table, seat),
        "told": {value: move.describe(table.setup.names) for value, move in turn_moves(table, seat).items()},
    }


def _objections(table: FleurTable, seat: int) -> Json:
    """Says why a player cannot use each location, judged by the least that it could cost. `turn` is about them all."""
    cheapest: dict[str, Placement] = {
        "flower": Buy(seat, "face-up"),
        "wild": Buy(seat, "wild"),
        "trade": Trade(seat, 0),
        "friend": Invite(seat, _CHEAPEST_FRIEND),
        "event": Event(seat, "coins-2"),
    }
    found = {}
    if to_any := table.objections(Coin(seat)):
        found["turn"] = {"text": " ".join(objection.text for objection in to_any)}
    # A tally that nobody has recorded may well be enough.
    certain = _BRIEF_OBJECTIONS.keys() - {f"too-few-{tally}" for tally in TALLIES if tally not in table.known[seat]}
    for location, move in cheapest.items():
        for objection in table.objections(move):
            if objection.code in certain:
                found.setdefault(location, {"brief": _BRIEF_OBJECTIONS[objection.code], "text": objection.text})
    return found


class _Part(NamedTuple):
    """One element of the screen: the macro that renders it, and its data."""

    template: str
    macro: str
    data: object


def _parts(screen: Json) -> Iterator[_Part]:
    yield _Part(_PARTS, "title", screen["round"])
    yield _Part(_PARTS, "track", screen["track"])
    yield _Part(_PARTS, "news", screen["news"])
    for player in screen["players"]:
        yield _Part(_PARTS, "who", player["who"])
        yield from (_Part(_PARTS, "cell", cell) for cell in player["cells"])
    if screen["moves"]:
        yield _Part("fleur/locations.html", "moves", screen["moves"])
    else:
        yield _Part(_PARTS, "round_moves", screen["round_moves"])
        yield _Part(_PARTS, "end_round", screen["round"])


def look_ahead(game: Replay[FleurTable], seat: int | None, screen: Json, view: Json, links: Json) -> Json:
    """Renders the `parts` that any button would change. `taps` gives each button's round and the parts it `shows`.

    A move that the server would question, or that ends the game, is left out and waits for the server. So does a
    trade: its ten rolls would double the work, for a location that a player visits at most once a round.
    """
    on_show = list(_parts(screen))
    changed: list[_Part] = []
    taps = {}
    for value, move in turn_moves(game.table, seat).items():
        if isinstance(move, Trade):
            continue
        after = game.plus([with_implied_moves(move, game.table)])
        if after.table.over or _is_questioned(game, after):
            continue
        pairs = zip(on_show, _parts(board_screen(after, after.table.next, links)), strict=True)
        own = [new for old, new in pairs if new != old]
        changed += [part for part in own if part not in changed]
        taps[value] = {"round": after.table.round, "shows": list(map(changed.index, own))}
    rendered = [get_template_attribute(part.template, part.macro)(view, links, part.data) for part in changed]
    return {"taps": taps, "parts": rendered}


def _is_questioned(before: Replay[FleurTable], after: Replay[FleurTable]) -> bool:
    return any(step.objections for step in after.steps[len(before.steps) :]) or any(questions(before, after))
