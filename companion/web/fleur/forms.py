"""La Petite Fleur's fields: its set-up, a Garden Friend, and the five tallies."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from wtforms import BooleanField, Form

from companion.formats.jsontext import Json
from companion.formats.limits import MAX_SMALL_NUMBER
from companion.rules.fleur.final import final_scores, tied_seats
from companion.rules.fleur.rulebook import LIKES, MAX_TALLY, REWARDS, SYMBOLS, TALLIES, TALLY_NAMES, Tallies
from companion.rules.table import COLOURS, Player, Setup
from companion.web.support.forms import Choice, FormFields, Name, Number, Values, refuse, stop_if_refused
from companion.web.table.move_forms import Editor
from companion.web.table.setup_forms import SetupForm

_MODES = {"helpers": "Every Helper", "track": "Only Friendship and rounds"}


def likes_field() -> Choice:
    return Choice("Their Character likes", LIKES)


def chosen_likes(form: Form, seat: int) -> str:
    field = form[f"likes_{seat}"]
    if not field.data:
        refuse(field, "Choose the symbol on this player's Character card.")
    return str(field.data)


class FleurSetupForm(SetupForm):
    template = "fleur/setup.html"
    own = ("wild_matches", "mode")

    mode = Choice("What to track", _MODES, default="helpers")
    wild_matches = BooleanField("Wild symbols on Garden Friends match every Character")

    @classmethod
    def seat_fields(cls, seat: int) -> FormFields:
        return super().seat_fields(seat) | {
            f"likes_{seat}": likes_field(),
            f"colour_{seat}": Choice(
                "Pawn", {colour: colour.capitalize() for colour in COLOURS}, default=COLOURS[seat]
            ),
        }

    @classmethod
    def values(cls, setup: Setup) -> Values:
        values = super().values(setup)
        for seat, player in enumerate(setup.players):
            values |= {f"likes_{seat}": player.likes, f"colour_{seat}": setup.colours[seat]}
        return values

    @classmethod
    def player(cls, form: Form, seat: int, before: Player) -> Player:
        likes, colour = chosen_likes(form, seat), form[f"colour_{seat}"].data
        return replace(super().player(form, seat, before), likes=likes, colour=colour)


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
            refuse(form["symbol_berry"], "Tap each symbol on the card; a Garden Friend shows at least one.")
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
            refuse(form["friendship"], "Enter at least one figure.")
        for tally, number in figures.items():
            if number < 0 and how != "add":
                refuse(form[tally], "A count cannot be below 0.")
        return {how: figures}


def tally_fields(seats: range) -> FormFields:
    return {f"{tally}_{seat}": Number(TALLY_NAMES[tally], MAX_TALLY) for seat in seats for tally in TALLIES}


def read_figures(
    form: Form,
    seats: Sequence[int],
    tallies: Sequence[str] = TALLIES,
    friends_on_ties: bool = False,
    away: Collection[int] = (),
    blank: int | None = None,
) -> list[dict[str, int]]:
    """Figures for those who are `away` may be left blank. Any other blank is refused, unless it stands for `blank`."""
    figures = []
    for seat in seats:
        given = {tally: form[f"{tally}_{seat}"] for tally in tallies}
        for tally, field in given.items():
            if field.data is None and seat not in away and not (tally == "friends" and friends_on_ties):
                field.data = blank
                if blank is None:
                    refuse(field, "Count these and enter the number, even if it is 0.")
        figures.append({tally: field.data for tally, field in given.items() if field.data is not None})
    if friends_on_ties and not form.errors:
        scores = final_scores([Player("")] * len(seats), [Tallies(**own) for own in figures], away)
        for at in (at for group in tied_seats([score.total for score in scores]) for at in group):
            if "friends" not in figures[at] and at not in away:
                refuse(form[f"friends_{seats[at]}"], "This player is in a tie, and Garden Friends break it.")
    stop_if_refused(form)
    return figures
