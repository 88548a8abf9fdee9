"""The set-up form, for a new game and for correcting one."""

from dataclasses import replace
from functools import cache
from typing import Any

from wtforms import BooleanField

from companion.formats.text import name_key
from companion.rules.fleur.rulebook import LIKES
from companion.rules.fleur.table import FleurSetup
from companion.rules.sheaf.deck import PARTIAL, REPEAT, Reading
from companion.rules.sheaf.table import SheafSetup
from companion.rules.table import COLOURS, Player, Setup
from companion.web.forms import Choice, Name, refuse, with_fields
from companion.web.moves import Incomplete

_MODES = {"helpers": "Every Helper", "track": "Only Friendship and rounds"}
_RULINGS = ("wild_matches", "mode", "partial", "repeat")


@cache
def setup_form(base: type[Any], kind: str, seats: int) -> Any:
    """`kind` is fleur, sheaf, or score for a finished Fleur game, which needs only names."""
    fields: dict[str, Any] = {f"name_{seat}": Name(f"Player {seat + 1}") for seat in range(seats)}
    if kind != "score":
        fields["first"] = Choice("Who starts", range(seats), default=0)
    if kind == "fleur":
        colours = {colour: colour.capitalize() for colour in COLOURS}
        for seat in range(seats):
            fields[f"likes_{seat}"] = Choice("Their Character likes", LIKES)
            fields[f"colour_{seat}"] = Choice("Pawn", colours, default=COLOURS[seat])
        fields["mode"] = Choice("What to track", _MODES, default="helpers")
        fields["wild_matches"] = BooleanField("Wild symbols on Garden Friends match every Character")
    if kind == "sheaf":
        fields["partial"] = Choice("Which milestones score", PARTIAL, default=Reading().partial)
        fields["repeat"] = Choice("How often a row scores", REPEAT, default=Reading().repeat)
    return with_fields(base, fields | {"seats": range(seats)})


def kind_of(setup: Setup) -> str:
    return "score" if isinstance(setup, FleurSetup) and setup.mode == "score" else setup.game


def form_values(setup: Setup) -> dict[str, Any]:
    values: dict[str, Any] = {f"name_{seat}": name for seat, name in enumerate(setup.names)}
    if kind_of(setup) != "score":
        values |= {name: getattr(setup, name) for name in ("first", *_RULINGS) if hasattr(setup, name)}
    if kind_of(setup) == "fleur":
        for seat, player in enumerate(setup.players):
            values |= {f"likes_{seat}": player.likes, f"colour_{seat}": setup.colours[seat]}
    return values


def taken_seats(form: Any, fewest: int) -> list[int]:
    """The seats that have a name. Too few, or two alike, are marked on the form."""
    seen: set[str] = set()
    taken = [seat for seat in form.seats if form[f"name_{seat}"].value or form[f"name_{seat}"].errors]
    for field in (form[f"name_{seat}"] for seat in taken):
        if name_key(field.value) in seen:
            refuse(field, f"Two players are called {field.value}. Add an initial to tell them apart.")
        seen.add(name_key(field.value))
    if len(taken) < fewest:
        empty = next(seat for seat in form.seats if seat not in taken)
        refuse(form[f"name_{empty}"], f"Enter a name: this game needs at least {fewest} players.")
    return taken


def read_form(form: Any, before: FleurSetup | SheafSetup) -> Setup:
    """`before` gives what the form does not ask for. If it has players, all of them must stay."""
    taken = taken_seats(form, len(before.players) or before.seats[0])
    players = []
    for seat in taken:
        player = replace(before.players[seat] if before.players else Player(""), name=form[f"name_{seat}"].value)
        if f"likes_{seat}" in form:
            player = replace(player, likes=form[f"likes_{seat}"].data, colour=form[f"colour_{seat}"].data)
            if not player.likes:
                refuse(form[f"likes_{seat}"], "Choose the symbol on this player's Character card.")
        players.append(player)
    if "first" in form and taken and form.first.data not in taken:
        refuse(form.first, "The player marked to start has no name.")
    if form.errors:
        raise Incomplete
    chosen = {name: form[name].data for name in _RULINGS if name in form}
    first = taken.index(form.first.data) if "first" in form else before.first
    return replace(before, players=tuple(players), first=first, **chosen)
