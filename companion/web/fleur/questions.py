"""The final count's questions, at a table and at /fleur. static/js/fleur/questions.js asks the same in the browser."""

from collections.abc import Sequence
from dataclasses import replace

from wtforms import Field, Form

from companion.formats.jsontext import Json
from companion.rules.fleur.final import tied_seats
from companion.rules.fleur.questions import FAR_BEYOND
from companion.rules.fleur.rulebook import (
    CHARACTER_BONUS,
    GOAL,
    LIKES,
    MAJORITY_BONUS,
    MAX_TALLY,
    TALLIES,
    TALLY_NAMES,
    amount,
)
from companion.rules.fleur.table import FleurTable
from companion.rules.words import listed
from companion.web.support.forms import refuse, stop_if_refused

# Garden Friends are asked for only in a tie.
QUESTIONS = ("friendship", "coins", "cards", "matching")
# All that the scripts know of the rulebook.
NUMBERS: Json = {
    "ladder": CHARACTER_BONUS,
    "majority": MAJORITY_BONUS,
    "goal": GOAL,
    "far": FAR_BEYOND,
    "most": MAX_TALLY,
    "likes": LIKES,
    "names": TALLY_NAMES,
    "units": {tally: amount(tally, 1) for tally in TALLIES},
}


def entered(form: Form, seat: int) -> dict[str, int]:
    fields = ((tally, form[f"{tally}_{seat}"]) for tally in TALLIES)
    return {tally: field.data for tally, field in fields if field.data in range(MAX_TALLY + 1)}


class Count:
    """A form's figures as a finished table. A blank is 0, but a player who is away keeps what the table has."""

    def __init__(self, form: Form, table: FleurTable, seats: Sequence[int] = ()) -> None:
        """`seats` has the form's seat for each of the table's, where they differ."""
        self.form, self.seats = form, seats or range(len(table.seats))
        self.figures = [
            dict.fromkeys(QUESTIONS if at in table.order else (), 0) | entered(form, seat)
            for at, seat in enumerate(self.seats)
        ]
        pairs = zip(table.seats, self.figures, strict=True)
        counted = tuple(seat._replace(tallies=seat.tallies._replace(**own)) for seat, own in pairs)
        self.table = replace(table, seats=counted, ending="finish")

    def field(self, tally: str, at: int) -> Field:
        return self.form[f"{tally}_{self.seats[at]}"]

    @property
    def unanswered(self) -> list[str]:
        return [tally for tally in QUESTIONS if all(self.field(tally, at).data is None for at in self.table.order)]

    @property
    def ties(self) -> list[list[int]]:
        return tied_seats(self.table.totals, self.table.never_played)

    @property
    def undecided(self) -> bool:
        """Whether the win rests on Garden Friends that have not been entered."""
        leaders = [at for at, total in enumerate(self.table.totals) if total == max(self.table.totals)]
        return len(leaders) > 1 and any("friends" not in self.figures[at] for at in leaders)

    def friends_wanted(self) -> set[int]:
        """The form's seats whose Garden Friends are on show.

        They are those in a tie, any whose symbols deny their 0, and any who have played on since theirs were entered.
        """
        tied = {at for group in self.ties for at in group}
        denied = {at for at, own in enumerate(self.figures) if own.get("matching") and own.get("friends") == 0}
        outdated = {at for at in self.table.knowledge.friends_entered if "friends" not in self.table.known[at]}
        begun = any("friends" in self.figures[at] or self.field("friends", at).errors for at in tied)
        return {self.seats[at] for at in denied | outdated | (tied if begun or not self.unanswered else set())}

    def offer_friends(self, recorded: Sequence[int]) -> None:
        """Fills the log's numbers into the blank Garden Friends on show. A hidden one would be sent unseen."""
        for seat in self.friends_wanted() if recorded else ():
            field = self.form[f"friends_{seat}"]
            is_blank = field.data is None and not "".join(field.raw_data or ()).strip()
            # Only Friends show symbols, so the log must have missed one if it has none for a player who does.
            if is_blank and (recorded[seat] or not self.figures[seat].get("matching")):
                field.data, field.raw_data = recorded[seat], None

    def ask_unanswered(self) -> None:
        for tally in self.unanswered[:1]:
            refuse(self.field(tally, self.table.order[0]), "Count these first. If nobody has any, enter 0.")
        stop_if_refused(self.form)
        # Few end on no Friendship, so there a blank is more likely a slip.
        for at in self.table.order:
            if self.field("friendship", at).data is None:
                refuse(self.field("friendship", at), "Enter this player's Friendship, even if it is 0.")
        stop_if_refused(self.form)

    def ask_about_ties(self) -> None:
        names, totals = self.table.setup.names, self.table.totals
        for tied in self.ties:
            if missing := [at for at in tied if "friends" not in self.figures[at]]:
                tie = f"{listed(names[at] for at in tied)} tie on {totals[tied[0]]}"
                refuse(self.field("friends", missing[0]), f"{tie}. Count their Garden Friends, even if there are 0.")
        stop_if_refused(self.form)
