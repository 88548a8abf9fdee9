"""La Petite Fleur's forms: its set-up, a tap, the five tallies, and the editors of a correction."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Self

from wtforms import BooleanField, Form

from companion.formats.jsontext import Json
from companion.formats.limits import MAX_SMALL_NUMBER
from companion.rules.fleur import counting
from companion.rules.fleur.moves import Adjust
from companion.rules.fleur.rulebook import (
    EVENT_FACES,
    LIKES,
    MAX_TALLY,
    REWARDS,
    SYMBOLS,
    TALLIES,
    TALLY_NAMES,
    Tallies,
    amount,
)
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.log import Entry
from companion.rules.replay import Replay
from companion.rules.table import COLOURS, Player, Setup
from companion.web.fleur.buttons import PAWNS, with_implied_moves
from companion.web.fleur.view import gain_view
from companion.web.support.forms import (
    Choice,
    FormFields,
    Name,
    Number,
    Values,
    add_error,
    raise_if_invalid,
    with_fields,
)
from companion.web.support.services import derived_id
from companion.web.table.correction_forms import Editor
from companion.web.table.forms import MoveForm, TapForm
from companion.web.table.setup_forms import SetupForm

_MODES = ("helpers", "track")


def likes_field() -> Choice:
    return Choice("Their Character likes", LIKES)


def chosen_likes(form: Form, seat: int) -> str:
    field = form[f"likes_{seat}"]
    if not field.data:
        add_error(field, "Choose the symbol on this player's Character card.")
    return str(field.data)


class FleurSetupForm(SetupForm):
    template = "fleur/shared/setup.html"
    own = ("wild_matches", "mode")

    mode = Choice("What to track", _MODES, default="helpers")
    wild_matches = BooleanField()

    @classmethod
    def seat_fields(cls, seat: int) -> FormFields:
        return super().seat_fields(seat) | {
            f"likes_{seat}": likes_field(),
            f"colour_{seat}": Choice("Pawn", PAWNS, default=COLOURS[seat]),
        }

    @classmethod
    def values(cls, setup: Setup) -> Values:
        values = super().values(setup)
        for seat, player in enumerate(setup.players):
            values |= {f"likes_{seat}": player.likes, f"colour_{seat}": setup.colours[seat]}
        return values

    @classmethod
    def remembered(cls, recent: Iterable[Setup]) -> Values:
        modes = (setup.mode for setup in recent if isinstance(setup, FleurSetup) and setup.mode in _MODES)
        return {"mode": next(modes, FleurSetup.mode)}

    @classmethod
    def player(cls, form: Form, seat: int, before: Player) -> Player:
        likes, colour = chosen_likes(form, seat), form[f"colour_{seat}"].data
        return replace(super().player(form, seat, before), likes=likes, colour=colour)


class FleurTapForm(TapForm[FleurTable]):
    """Adds the buttons `roll`, `roll:<seat>`, and `add:<seat>:<tally>:<amount>` with or without a `:<source>`."""

    def entry(self, seen: Replay[FleurTable]) -> Entry | None:
        entry = super().entry(seen)
        return entry and with_implied_moves(entry, seen.table)

    def stored_entry(self, seen: Replay[FleurTable]) -> Json:
        match (self.do.data or "").split(":"):
            case ["roll"]:
                return {"type": "event", "player": self.player.data, "face": self._roll()}
            case ["roll", seat]:
                return {"type": "adjust", "player": seat, **stored_gain("event", EVENT_FACES[self._roll()])}
            case ["add", seat, tally, amount, source]:
                return {"type": "adjust", "player": seat, "add": {tally: amount}, "source": source}
            case ["add", seat, tally, amount]:
                return {"type": "adjust", "player": seat, "add": {tally: amount}}
        return super().stored_entry(seen)

    def _roll(self) -> str:
        """Rolls the Event die. The face follows from the tap's key, so that sending the tap again cannot roll again."""
        faces = list(EVENT_FACES)
        return faces[int(derived_id("roll", self.key.data or ""), 16) % len(faces)]


class TalliesForm(MoveForm[FleurTable]):
    """Everyone's tallies, filled in where they are known."""

    has_seat_fields = True

    @classmethod
    def for_table(cls, table: FleurTable) -> type[Self]:
        return with_fields(cls, cls.fields_for(table))

    @classmethod
    def fields_for(cls, table: FleurTable) -> FormFields:
        return tally_fields(range(len(table.seats)))

    @classmethod
    def defaults(cls, game: Replay[FleurTable]) -> Values:
        known = enumerate(counting.known_figures(game))
        return {f"{tally}_{seat}": own.get(tally) for seat, own in known for tally in TALLIES}

    def advice(self, seen: Replay[FleurTable], now: Replay[FleurTable]) -> str:
        """Quotes the counts that the other phone recorded."""
        newer = (step.move for step in now.steps if step.number > seen.version)
        counts = [move.describe(now.table.setup.names) for move in newer if isinstance(move, Adjust) and not move.add]
        return " ".join([*counts[-len(now.table.seats) :], super().advice(seen, now)])


class FriendEditor(Editor):
    template = "fleur/edit_friend.html"

    def fields(self) -> FormFields:
        values = range(MAX_SMALL_NUMBER + 1)
        return {
            **{f"symbol_{symbol}": Number(name, MAX_SMALL_NUMBER) for symbol, name in SYMBOLS.items()},
            **{f"reward_{tally}": Choice(f"{TALLY_NAMES[tally]} reward", values, default=0) for tally in REWARDS},
            "name": Name("Name (optional)"),
        }

    def values(self, stored: Json, setup: Setup | None = None) -> Values:
        return {
            **{f"symbol_{symbol}": stored["symbols"].get(symbol) for symbol in SYMBOLS},
            **{f"reward_{tally}": stored["reward"].get(tally, 0) for tally in REWARDS},
            "name": stored.get("name", ""),
        }

    def stored(self, form: Form, setup: Setup | None = None) -> Json:
        symbols = {symbol: count for symbol in SYMBOLS if (count := form[f"symbol_{symbol}"].data)}
        if not symbols:
            add_error(form["symbol_berry"], "Tap each symbol on the card; a Garden Friend shows at least one.")
        reward = {tally: form[f"reward_{tally}"].data for tally in REWARDS}
        return {"name": form["name"].data, "symbols": symbols, "reward": reward}


class FiguresEditor(Editor):
    template = "fleur/edit_figures.html"

    def fields(self) -> FormFields:
        return {
            "detail": Choice("The figures", {"set": "are what was counted", "add": "are added"}, default="set"),
            **{tally: Number(TALLY_NAMES[tally], MAX_TALLY, -MAX_TALLY) for tally in TALLIES},
        }

    def values(self, stored: Json, setup: Setup) -> Values:
        how = "add" if "add" in stored else "set"
        return {"detail": how, **dict.fromkeys(TALLIES), **stored[how]}

    def stored(self, form: Form, setup: Setup) -> Json:
        how, figures = (
            form["detail"].data,
            {tally: form[tally].data for tally in TALLIES if form[tally].data is not None},
        )
        if not figures:
            add_error(form["friendship"], "Enter at least one figure.")
        for tally, number in figures.items():
            if number < 0 and how != "add":
                add_error(form[tally], "A count cannot be below 0.")
        return {how: figures}


class AdditionEditor(Editor):
    """Asks which of a few amounts was added, by a `source` or else by − and +."""

    def __init__(self, source: str | None, label: str, additions: Sequence[Tallies]) -> None:
        self.source, self.label, self.additions = source, label, additions

    def fields(self) -> FormFields:
        pairs = (pair for each in self.additions for pair in gain_view(each).items())
        labels = (f"{'+' if by > 0 else '−'}{amount(tally, abs(by))}" for tally, by in pairs)
        return {"detail": Choice(self.label, dict(enumerate(labels)))}

    def values(self, stored: Json, setup: Setup) -> Values:
        """Chooses the move's amount if it is on offer, even where the move had another source."""
        added = Tallies(**stored.get("add", {}))
        return {"detail": self.additions.index(added) if added in self.additions else None}

    def stored(self, form: Form, setup: Setup) -> Json:
        return {} if form.errors else stored_gain(self.source, self.additions[form["detail"].data])


def stored_gain(source: str | None, gives: Tallies) -> Json:
    return {"add": gain_view(gives), "source": source}


def tally_fields(seats: range) -> FormFields:
    return {f"{tally}_{seat}": Number(TALLY_NAMES[tally], MAX_TALLY) for seat in seats for tally in TALLIES}


def read_figures(
    form: Form, seats: Sequence[int], tallies: Sequence[str], away: Collection[int] = ()
) -> list[dict[str, int]]:
    """Reads those tallies for each seat. A blank is an error, except for a player who is `away`."""
    figures = []
    for seat in seats:
        given = {tally: form[f"{tally}_{seat}"] for tally in tallies}
        for field in given.values():
            if field.data is None and seat not in away:
                add_error(field, "Count these and enter the number, even if it is 0.")
        figures.append({tally: field.data for tally, field in given.items() if field.data is not None})
    raise_if_invalid(form)
    return figures
