"""The steps of a view that records a move: check the form, send its entry, and explain any refusal."""

from collections.abc import Iterator

from flask import g

from companion.formats.limits import Refusal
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
from companion.rules.replay import Replay, T
from companion.rules.table import Objection
from companion.web.support.forms import stop_if_refused
from companion.web.support.one_trip import ENTRY_NUMBER, ENTRY_TAG
from companion.web.support.responses import explain
from companion.web.support.services import services
from companion.web.table.forms import MoveForm
from companion.web.table.screens import screens_of
from companion.web.table.unsaved import about_its_round


def as_seen(game: Game[T], form: MoveForm[T]) -> Replay[T]:
    """An entry is built from the game as its sender saw it, so that sending a tap again gives the same entry."""
    form.validate()
    if form.version.data is None:
        raise Stale("This page is out of step with the game.")
    check_log(game, form.etag.data or None)
    seen = game.replay.at(form.version.data)
    if form.by_seat and _seats(seen) != _seats(game.replay):
        check_version(game, None, seen.version)
    stop_if_refused(form)
    return seen


def send(game: Game[T], form: MoveForm[T], entry: Entry | None, questions: Questions[T] | None = None) -> Game[T]:
    """A form that changes nothing has no entry. `questions` are this form's, beside those that its game always has."""

    def all_questions(before: Replay[T], after: Replay[T]) -> Iterator[Objection]:
        yield from (objection for objection in objections_to_entry(before, after) if objection.breaks_a_rule)
        yield from about_its_round(before, after)
        yield from screens_of(before).questions(before, after)
        yield from questions(before, after) if questions else ()

    if entry is None:
        return game
    tap = Tap(entry, form.version.data or 0, form.key.data or "", etag=form.etag.data or None)
    try:
        game = record(services().library, game, tap, all_questions)
    except Objected as objected:
        if not form.overrules(objected):
            raise
        game = record(services().library, game, tap._replace(force=True))
    number = game.number_of(tap.key) or 0
    g.recorded = {ENTRY_NUMBER: str(number), ENTRY_TAG: game.tag_at(number)}
    return game


def send_first(game: Game[T], form: MoveForm[T], entry: Entry) -> Game[T]:
    """Records an entry ahead of the form's own. Each has its own key, so the form is safe to send again."""
    version = form.version.data or 0
    game = record(services().library, game, Tap(entry, version, f"{form.key.data}, first", etag=form.etag.data or None))
    form.version.data = version + 1
    return game


def refused(game: Game[T], form: MoveForm[T], error: Refusal) -> Game[T]:
    """Puts the reason on the page, and gives the game to show with it."""
    if isinstance(error, NotFound):
        raise error
    if not isinstance(error, Stale | KeyReused):
        explain(error)
        return game
    # The form has fields only for the seats that there were when this request began.
    if _seats((now := services().library.again(game)).replay) == _seats(game.replay):
        game = now
    seen = game.replay.at(form.version.data or 0)
    form.refresh(seen, game.replay)
    cause = error if isinstance(error, Stale) else "This page had already been used for a move."
    explain(error, f"{cause} Yours was not recorded. {form.advice(seen, game.replay)}")
    return game


def _seats(game: Replay[T]) -> int:
    return len(game.table.setup.players)
