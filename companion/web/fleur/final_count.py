"""The final count: its questions, and its page at a table. static/js/fleur/questions.js asks the same."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from flask import Response, request, url_for
from wtforms import Field, Form

from companion.formats.jsontext import Json
from companion.play.game import Game, settled
from companion.rules.fleur import counting
from companion.rules.fleur.final import tied_seats
from companion.rules.fleur.questions import FAR_BEYOND, about_corrected_count
from companion.rules.fleur.rulebook import CHARACTER_BONUS, GOAL, LIKES, MAJORITY_BONUS, MAX_TALLY, TALLIES, TALLY_NAMES
from companion.rules.fleur.table import FleurTable
from companion.rules.replay import Replay
from companion.rules.table import Objection
from companion.rules.timeline import displayed_table
from companion.rules.words import capitalised, listed
from companion.web.fleur.buttons import UNITS
from companion.web.fleur.forms import TalliesForm
from companion.web.fleur.view import table_view
from companion.web.support.browser import browser_blueprint
from companion.web.support.forms import add_error, field_view, raise_if_invalid
from companion.web.support.responses import Notice
from companion.web.table.pages import find_game, game_page, table_url
from companion.web.table.recording import MoveSubmission

blueprint = browser_blueprint("final_count")

# Garden Friends are asked for only in a tie.
QUESTIONS = ("friendship", "coins", "cards", "matching")
# This is all that the scripts know of the rulebook.
NUMBERS: Json = {
    "ladder": CHARACTER_BONUS,
    "majority": MAJORITY_BONUS,
    "goal": GOAL,
    "far": FAR_BEYOND,
    "most": MAX_TALLY,
    "likes": LIKES,
    "names": TALLY_NAMES,
    "units": UNITS,
}


def entered(form: Form, seat: int) -> dict[str, int]:
    """Returns the valid figures that the form holds for that seat."""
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
        """The questions that are blank for everyone."""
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
        """Returns the form's seats whose Garden Friends are shown.

        They are those in a tie, those with symbols but 0 Friends, and those who have played on since they were counted.
        """
        tied = {at for group in self.ties for at in group}
        contradicted = {at for at, own in enumerate(self.figures) if own.get("matching") and own.get("friends") == 0}
        outdated = {at for at in self.table.tracking.friends_entered if "friends" not in self.table.known[at]}
        begun = any("friends" in self.figures[at] or self.field("friends", at).errors for at in tied)
        return {self.seats[at] for at in contradicted | outdated | (tied if begun or not self.unanswered else set())}

    def offer_friends(self, recorded: Sequence[int]) -> None:
        """Fills in the log's number of Garden Friends where that field is blank. A hidden one would be sent unseen."""
        for seat in self.friends_wanted() if recorded else ():
            field = self.form[f"friends_{seat}"]
            is_blank = field.data is None and not "".join(field.raw_data or ()).strip()
            # Only Friends show symbols, so the log must have missed one if it has none for a player who does.
            if is_blank and (recorded[seat] or not self.figures[seat].get("matching")):
                field.data, field.raw_data = recorded[seat], None

    def ask_unanswered(self) -> None:
        """Raises `InvalidForm` for the first question that nobody has answered, or for a blank Friendship."""
        for tally in self.unanswered[:1]:
            add_error(self.field(tally, self.table.order[0]), "Count these first. If nobody has any, enter 0.")
        raise_if_invalid(self.form)
        # Few end on no Friendship, so there a blank is more likely a slip.
        for at in self.table.order:
            if self.field("friendship", at).data is None:
                add_error(self.field("friendship", at), "Enter this player's Friendship, even if it is 0.")
        raise_if_invalid(self.form)

    def ask_about_ties(self) -> None:
        """Raises `InvalidForm` if a tie waits for Garden Friends."""
        names, totals = self.table.setup.names, self.table.totals
        for tied in self.ties:
            if missing := [at for at in tied if "friends" not in self.figures[at]]:
                tie = f"{listed(names[at] for at in tied)} tie on {totals[tied[0]]}"
                add_error(self.field("friends", missing[0]), f"{tie}. Count their Garden Friends, even if there are 0.")
        raise_if_invalid(self.form)


def count_screen(
    count: Count, names: Mapping[int, str], table: FleurTable | None, recorded: Sequence[int] = ()
) -> Json:
    """Returns the questions as fleur/shared/questions.html shows them, with a row for each seat in `names`.

    The page at /fleur has no `table`. `recorded` has each seat's Garden Friends by the log.
    """
    away = table.leavers if table else ()
    friends_wanted, unanswered = count.friends_wanted(), count.unanswered

    def row(tally: str, seat: int) -> Json:
        field = count.form[f"{tally}_{seat}"]
        left = table if seat in away else None
        return {
            "seat": seat,
            "name": names[seat],
            "field": field_view(field),
            "hidden": tally == "friends" and seat not in friends_wanted and not field.errors,
            "blank_is_zero": not (left or tally in ("friendship", "friends") or tally in unanswered),
            "recorded": recorded[seat] if recorded and tally == "friends" else None,
            "absence": capitalised(left.absence(seat)) if left else "",
            "held": getattr(left.seats[seat].tallies, tally) if left else None,
        }

    def question(tally: str) -> Json:
        # A player who is away takes no part in the two majorities.
        seats = [seat for seat in names if seat not in away or tally not in ("coins", "cards")]
        hidden = tally == "friends" and not friends_wanted
        return {"tally": tally, "hidden": hidden, "rows": [row(tally, seat) for seat in seats]}

    # If only the Garden Friends are missing, they come first, so that the numbers offered for them are seen.
    friends_first = table and table.undecided and not unanswered
    tallies = ("friends", *QUESTIONS) if friends_first else (*QUESTIONS, "friends")
    return {
        "questions": list(map(question, tallies)),
        "unanswered": bool(unanswered),
        "names": count.table.setup.names,
        "numbers": json.dumps(NUMBERS, separators=(",", ":")),
    }


@blueprint.route("/games/<id>/count", methods=["GET", "POST"])
def page(id: str) -> Response:
    game = find_game(id, FleurTable)
    form = TalliesForm.for_table(game.replay.table).for_request(game.replay)
    post = MoveSubmission(game, form)
    if request.method == "POST":
        with post:
            seen = post.game_as_seen()
            count = Count(form, seen.table)
            count.ask_unanswered()
            count.ask_about_ties()
            # The first count after a round that ended on 10 asks nothing: without the 10, play visibly goes on.
            is_first_count = seen.table.over and not settled(game)
            post.record(counting.final_count(seen, count.figures), None if is_first_count else _ask_about_lost_ten)
            return post.redirect(table_url(game))
    return count_page(post.game, form, post.notice, asked_for=True)


def _ask_about_lost_ten(before: Replay[FleurTable], after: Replay[FleurTable]) -> Iterable[Objection]:
    return about_corrected_count(before.table, after.table)


def count_page(game: Game[FleurTable], form: TalliesForm, notice: Notice | None, asked_for: bool = False) -> Response:
    """Renders the count. Unless it was `asked_for` by its own address, it is standing in for a finished table."""
    table = displayed_table(game.replay)
    count, recorded = Count(form, game.replay.table), counting.recorded_friends(game.replay)
    count.offer_friends(recorded)
    names = {seat: table.setup.names[seat] for seat in (*table.order, *table.leavers)}
    screen = count_screen(count, names, table, recorded) | {
        "asked_for": asked_for,
        "refused": asked_for and request.method == "POST",
        "form_id": "count" if table.over else "early-count",
        # What was counted by hand stays true through a correction to the log, or an Undo of the round's end.
        "draft_stamp": f"after round {table.round}" if table.setup.mode == "track" and not asked_for else "",
    }
    links = {"count": url_for("fleur.final_count.page", id=game.id)}
    if table.over and table.setup.mode == "helpers":
        links["play_on"] = table_url(game, player=table.first)
    view = table_view(game.replay, game.row.created)
    return game_page("fleur/shared/count.html", game, notice, view=view, links=links, form=form, screen=screen)
