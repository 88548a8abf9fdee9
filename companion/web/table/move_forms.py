"""A form for any one move, used to change a past move or put in a forgotten one. It deals in stored fields."""

from typing import Self

from wtforms import Form, StringField

from companion.formats.entries import read_move, write_entry
from companion.formats.fields import Value
from companion.formats.jsontext import Json
from companion.formats.moves import MoveFormat, OneOf
from companion.rules.amending import versions
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.table import Setup, Table
from companion.web.support.forms import Choice, FormFields, Values, refuse, stop_if_refused, with_fields
from companion.web.table.forms import MoveForm


class Editor:
    """The part of the form that asks for a move's detail. This one asks nothing."""

    # Draws its fields. One named `detail` is drawn without it.
    template = ""

    def fields(self) -> FormFields:
        return {}

    def values(self, stored: Json, setup: Setup) -> Values:
        return {}

    def stored(self, form: Form, setup: Setup) -> Json:
        """What is wrong is marked on the form."""
        return {}


class ChoiceEditor(Editor):
    def __init__(self, detail: OneOf) -> None:
        self.detail = detail

    def fields(self) -> FormFields:
        return {"detail": Choice(self.detail.label, self.detail.options)}

    def values(self, stored: Json, setup: Setup) -> Values:
        return {"detail": str(stored[self.detail.field])}

    def stored(self, form: Form, setup: Setup) -> Json:
        return {self.detail.field: form["detail"].data}


class CorrectionForm(MoveForm[Table]):
    do = StringField()
    by_seat = True
    kind: MoveFormat[Move]
    editor: Editor
    # The line of the log that it changes, unless it puts in a new one.
    line: tuple[int, int] | None

    @classmethod
    def of(
        cls, kind: MoveFormat[Move], setup: Setup, editor: Editor | None, line: tuple[int, int] | None
    ) -> type[Self]:
        editor = editor or (ChoiceEditor(kind.detail) if isinstance(kind.detail, OneOf) else Editor())
        player = {"player": Choice("Whose move", dict(enumerate(setup.names)))} if kind.has_player else {}
        return with_fields(cls, {**player, **editor.fields(), "kind": kind, "editor": editor, "line": line})

    @classmethod
    def offered(cls, game: Replay[Table]) -> Values:
        """A move of another kind passes on only its player."""
        moves = (line.move for lines in versions(game.log).values() for line in lines if line.id == cls.line)
        if not (move := next(moves, None)):
            return {}
        stored = write_entry(move, game.start.game)
        detail = cls.editor.values(stored, game.table.setup) if stored["type"] == cls.kind.name else {}
        return {"player": stored.get("player"), **detail}

    def move(self, setup: Setup) -> Move:
        for name in ("player", "detail"):
            if name in self and self[name].data is None:
                refuse(self[name], "Choose one.")
        player = {"player": self["player"].data} if self.kind.has_player else {}
        stored = {"type": self.kind.name, **player, **self.editor.stored(self, setup)}
        stop_if_refused(self)
        return read_move(Value(stored, "This move").fields(), setup, len(setup.players))
