"""Moves that take one button. Its value is the move's stored name and any detail: `coin`, `event:coins-2`."""

from wtforms import StringField

from companion.formats.entries import read_entry
from companion.formats.fields import Value
from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.formats.limits import Refusal
from companion.rules.log import Entry
from companion.rules.replay import Replay, T
from companion.web.table.forms import MoveForm
from companion.web.table.screens import screens_of


class UnknownButton(Refusal):
    def __init__(self) -> None:
        super().__init__("That button is not part of this game. Reload the page and try again.")


class TapForm(MoveForm[T]):
    do = StringField(default="")
    player = StringField()

    def entry(self, seen: Replay[T]) -> Entry | None:
        screens, words = screens_of(seen), (self.do.data or "").split(":")
        stored = screens.own_tap(words, seen) or self._declared(words, seen.start.game)
        entry, _ = read_entry(Value(stored, "This tap"), seen.start, len(seen.table.setup.players))
        return screens.in_context(entry, seen)

    def advice(self, seen: Replay[T], now: Replay[T]) -> str:
        return screens_of(now).race_advice(seen, now) or super().advice(seen, now)

    def _declared(self, words: list[str], game: str) -> Json:
        name, *details = words
        if name in ("undo", "redo") and not details:
            return {"type": name}
        kind = FORMATS[game].by_name.get(name)
        if not kind or len(details) != len(kind.detail.fields):
            raise UnknownButton
        values = [self.player.data, *details] if kind.has_player else details
        return {"type": name, **dict(zip(kind.fields, values, strict=True))}
