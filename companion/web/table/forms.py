"""The base of every form that records an entry, and the form behind a single button."""

from typing import Generic, Self

from flask import request
from wtforms import HiddenField, IntegerField, StringField

from companion.formats.entries import read_entry
from companion.formats.fields import Value
from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.rules.log import Entry
from companion.rules.replay import Replay, T
from companion.web.support.forms import PageForm, Values


class MoveForm(PageForm, Generic[T]):
    # The length and the tag of the log that the form's page showed.
    version = IntegerField()
    etag = HiddenField()
    # A form with fields for every seat cannot be read once the number of seats has changed.
    has_seat_fields = False

    @classmethod
    def defaults(cls, game: Replay[T]) -> Values:
        """Returns what the form holds before anyone types."""
        return {}

    @classmethod
    def fresh(cls, game: Replay[T], values: Values | None = None) -> Self:
        """Builds the form with its defaults and these values, whatever was posted."""
        return cls({"version": game.version, **cls.defaults(game), **(values or {})})

    @classmethod
    def for_request(cls, game: Replay[T], values: Values | None = None) -> Self:
        """Builds the form as it was posted or, for a GET, fresh."""
        return cls() if request.method == "POST" else cls.fresh(game, values)

    def advice(self, seen: Replay[T], now: Replay[T]) -> str:
        """Returns what to tell a sender who last saw `seen`, when another phone got there first."""
        return "Send it again if it is still needed."

    def refresh(self, seen: Replay[T], now: Replay[T]) -> None:
        """Updates the fields that the sender left untouched, so that sending again cannot undo another phone's move."""
        old_defaults = self.defaults(seen)
        for name, value in self.defaults(now).items():
            if name in self and (name not in old_defaults or self[name].data == old_defaults[name]):
                self.overwrite(name, value)
        self.overwrite("version", now.version)


class UnknownButton(UserError):
    def __init__(self) -> None:
        super().__init__("That button is not part of this game. Reload the page and try again.")


class TapForm(MoveForm[T]):
    """A move that takes one button, whose value is the move's stored name and any detail: `coin`, `event:coins-2`."""

    do = StringField(default="")
    player = StringField()

    def entry(self, seen: Replay[T]) -> Entry | None:
        """Returns the entry to record for the button, or None if it changes nothing."""
        stored = Value(self.stored_entry(seen), "This tap")
        entry, _ = read_entry(stored, seen.start, len(seen.table.setup.players))
        return entry

    def stored_entry(self, seen: Replay[T]) -> Json:
        """Translates the button into an entry as a game file writes it."""
        name, *details = (self.do.data or "").split(":")
        if name in ("undo", "redo") and not details:
            return {"type": name}
        kind = FORMATS[seen.start.game].by_name.get(name)
        if not kind or len(details) != len(kind.detail.fields):
            raise UnknownButton
        values = [self.player.data, *details] if kind.has_player else details
        return {"type": name, **dict(zip(kind.fields, values, strict=True))}
