"""A table's page in parts, and the parts that each of its buttons would change. The browser only shows them."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from companion.rules import story
from companion.rules.fleur.moves import Buy, Coin, Event, Invite, Placement, Trade, as_played
from companion.rules.fleur.questions import event_rolls, questions
from companion.rules.fleur.rounds import summaries, tracked
from companion.rules.fleur.rulebook import TALLIES, Friend, Tallies
from companion.rules.fleur.table import FleurTable
from companion.rules.log import Redo, Undo
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.web.fleur.taps import buttons, in_context

_CHEAPEST_FRIEND = Friend("", (("wild", 1),), Tallies())
_BRIEFLY = {"once-per-round": "Once a round", "too-few-coins": "Too few Coins", "too-few-cards": "No cards"}


class Part(NamedTuple):
    """A macro of fleur/board_parts.html and its arguments, so that equal parts are drawn once."""

    macro: str
    arguments: tuple[Hashable, ...]


class Barrier(NamedTuple):
    brief: str = ""
    text: str = ""


class Ahead(NamedTuple):
    parts: list[Part]
    # By a button's value: the round that it leads to, and which of `parts` it shows.
    taps: dict[str, dict[str, object]]


def scene(game: Replay[FleurTable], seat: int | None, watching: bool = False, thrown: bool = False) -> dict[str, Part]:
    """All that a move can change on the page. It offers `seat`'s buttons; `thrown` is for a die that the app rolled."""
    table, known = game.table, game.table.known
    detailed = table.setup.mode == "helpers"
    ended = summaries(game)[-2] if game.steps and game.steps[-1].round < table.round else None
    number = ended and ended.number
    last = game.log.entries[-1] if game.version else None
    # At quick tracking the phone shows a roll by itself, with no die, unless it had the app throw one.
    roll = as_played(last.main) if isinstance(last, Move) and last.main and (thrown or watching) else last
    untracked = not watching and any(not known[at].issuperset(tracked(table.setup)) for at in table.order)
    news = (
        _banner(table, untracked),
        roll.gain if isinstance(roll, Event) else None,
        game.version,
        thrown,
        None if isinstance(last, Undo | Redo) else number,
        table.first,
        story.latest(game),
        len(game.breaches),
    )
    parts = {
        "title": Part("title", (table.round,)),
        "track": Part("track", (tuple((at, table.seats[at].tallies.friendship) for at in table.order),)),
        "news": Part("news", news),
    }
    rolls = {} if detailed else event_rolls(game)
    for at in table.order:
        own, gained = table.seats[at], ended.players[at].gained if ended else {}
        helpers = None if at in table.waiting else own.helpers
        is_next, rolled = detailed and at == table.next, (table.round, at) in rolls
        parts[f"who-{at}"] = Part("who", (at, helpers, at == table.first, is_next, rolled))
        for tally in tracked(table.setup):
            amount = getattr(own.tallies, tally) if tally in known[at] else None
            parts[f"{tally}-{at}"] = Part("cell", (at, tally, amount, number, gained.get(tally)))
    if not watching:
        barriers = _barriers(table, seat, known[seat]) if detailed and seat is not None else ()
        moves = (seat, seat == table.next, barriers) if detailed else (None, False, ())
        parts["moves"] = Part("moves", (table.round, *moves))
    return parts


def ahead(game: Replay[FleurTable], seat: int | None, now: Mapping[str, Part]) -> Ahead:
    """A move that the server would question, or that ends the game, waits for the server.

    So does a trade: its ten rolls would double the work, for a place that a player visits at most once a round.
    """
    numbers: dict[Part, int] = {}
    taps: dict[str, dict[str, object]] = {}
    for value, move in buttons(game.table, seat).items():
        if isinstance(move, Trade):
            continue
        after = game.plus([in_context(move, game.table)])
        if after.table.over or _questioned(game, after):
            continue
        changed = (part for name, part in scene(after, after.table.next).items() if part != now[name])
        taps[value] = {
            "round": after.table.round,
            "shows": [numbers.setdefault(part, len(numbers)) for part in changed],
        }
    return Ahead(list(numbers), taps)


def _questioned(before: Replay[FleurTable], after: Replay[FleurTable]) -> bool:
    return any(step.objections for step in after.steps[len(before.steps) :]) or any(questions(before, after))


def _banner(table: FleurTable, untracked: bool) -> str:
    banners = {"over": table.over, "reopened": table.reopened, "last": table.goal_reached, "untracked": untracked}
    return next((name for name, holds in banners.items() if holds), "")


def _barriers(table: FleurTable, seat: int, known: frozenset[str]) -> tuple[tuple[str, Barrier], ...]:
    """Why a player cannot use each place, judged by the least that it could cost."""
    probes: dict[str, Placement] = {
        "flower": Buy(seat, "face-up"),
        "wild": Buy(seat, "wild"),
        "trade": Trade(seat, 0),
        "friend": Invite(seat, _CHEAPEST_FRIEND),
        "event": Event(seat, "coins-2"),
    }
    barriers = {"turn": Barrier("", " ".join(objection.text for objection in table.objections(Coin(seat))))}
    sure = _BRIEFLY.keys() - {f"too-few-{tally}" for tally in TALLIES if tally not in known}
    for place, probe in probes.items():
        found = (Barrier(_BRIEFLY[each.code], each.text) for each in table.objections(probe) if each.code in sure)
        barriers[place] = next(found, Barrier())
    return tuple(barriers.items())
