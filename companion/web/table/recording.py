"""Recording the entry that a form asks for. Every page that changes a game does so through `MoveSubmission`."""

from collections.abc import Iterable, Iterator
from typing import Generic

from flask import Response, request

from companion.formats.limits import UserError
from companion.play.game import Game
from companion.play.library import NotFound
from companion.play.record import (
    KeyReused,
    Objected,
    Questions,
    Stale,
    Tap,
    check_log,
    check_version,
    objections_to_entry,
    record,
)
from companion.rules.log import Entry
from companion.rules.moves import Move, OwnCount
from companion.rules.replay import Replay, T
from companion.rules.table import Objection
from companion.web.support.forms import raise_if_invalid
from companion.web.support.redirects import ENTRY_NUMBER, ENTRY_TAG
from companion.web.support.responses import Notice, Submission, see_other
from companion.web.support.services import services
from companion.web.table.forms import MoveForm
from companion.web.table.screens import screens_of


class MoveSubmission(Submission, Generic[T]):
    """One form on its way into a game's log. `game` is always the one to show next.

    post = MoveSubmission(game, form)
    if request.method == "POST":
        with post:
            post.record(form.entry(post.game_as_seen()))
            return post.redirect(table_url(game))
    return game_page("fleur/catch_up.html", post.game, post.notice, form=form)
    """

    def __init__(self, game: Game[T], form: MoveForm[T]) -> None:
        self.game, self.form = game, form
        self._headers: dict[str, str] = {}

    def game_as_seen(self) -> Replay[T]:
        """Validates the form, and returns the game as its sender last saw it.

        An entry is built from that, so that a tap which is sent twice gives the same entry.
        """
        form = self.form
        form.validate()
        if form.version.data is None:
            raise Stale("This page is out of step with the game.")
        check_log(self.game, form.etag.data or None)
        seen = self.game.replay.at(form.version.data)
        if form.has_seat_fields and _seat_count(seen) != _seat_count(self.game.replay):
            check_version(self.game, None, seen.version)
        raise_if_invalid(form)
        return seen

    def record(self, entry: Entry | None, questions: Questions[T] | None = None) -> None:
        """Records the entry, if there is one. An objection or question stops it, unless the form overrules that.

        `questions` are this page's own. They are asked after those that every page asks.
        """

        def check(before: Replay[T], after: Replay[T]) -> Iterator[Objection]:
            yield from (objection for objection in objections_to_entry(before, after) if objection.breaks_a_rule)
            yield from _ask_about_round(before, after)
            yield from screens_of(before).questions(before, after)
            yield from questions(before, after) if questions else ()

        if entry is None:
            return
        tap = self._tap(entry, self.form.key.data or "")
        try:
            self.game = record(services().library, self.game, tap, check)
        except Objected as objected:
            if not self.form.overrules(objected):
                raise
            self.game = record(services().library, self.game, tap._replace(force=True))
        number = self.game.number_of(tap.key) or 0
        self._headers = {ENTRY_NUMBER: str(number), ENTRY_TAG: self.game.tag_at(number)}

    def record_first(self, entry: Entry) -> None:
        """Records an entry ahead of the form's own. It has a key of its own, so the form is safe to send again."""
        tap = self._tap(entry, f"{self.form.key.data}, first")
        self.game = record(services().library, self.game, tap)
        self.form.version.data = tap.version + 1

    def redirect(self, url: str) -> Response:
        """Redirects to the next page, with headers that tell the phone which entry its tap became."""
        response = see_other(url)
        response.headers.update(self._headers)
        return response

    def _tap(self, entry: Entry, key: str) -> Tap:
        return Tap(entry, self.form.version.data or 0, key, etag=self.form.etag.data or None)

    def _explain(self, error: UserError) -> Notice:
        """If another phone got there first, this also brings the game and the form up to date."""
        if isinstance(error, NotFound):
            raise error
        if not isinstance(error, Stale | KeyReused):
            return Notice.of(error)
        latest = services().library.again(self.game)
        # The form has fields only for the seats that there were when this request began.
        if _seat_count(latest.replay) == _seat_count(self.game.replay):
            self.game = latest
        now = self.game.replay
        seen = now.at(self.form.version.data or 0)
        self.form.refresh(seen, now)
        cause = error if isinstance(error, Stale) else "This page had already been used for a move."
        return Notice.of(error)._replace(text=f"{cause} Yours was not recorded. {self.form.advice(seen, now)}")


def _ask_about_round(before: Replay[T], after: Replay[T]) -> Iterable[Objection]:
    """Asks before a tap that was made in one round is recorded in another. A count may be recorded later unasked."""
    tapped_in, now = request.form.get("tapped_in", type=int), before.table.round
    entry = after.log.entries[-1]
    if tapped_in is None or tapped_in == now or not isinstance(entry, Move):
        return []
    if tapped_in < now and isinstance(entry.main, OwnCount) and entry.main.carries_over:
        return []
    return [Objection("other-round", f"This was meant for round {tapped_in}, and the game is in round {now}.")]


def _seat_count(game: Replay[T]) -> int:
    return len(game.table.setup.players)
