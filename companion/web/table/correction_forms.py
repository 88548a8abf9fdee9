"""The form that changes a past move or adds a forgotten one. It works on moves as a game file writes them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Self

from wtforms import Form, StringField

from companion.formats.entries import read_move, write_entry
from companion.formats.fields import Value
from companion.formats.games import FORMATS
from companion.formats.jsontext import Json
from companion.formats.moves import MoveFormat, OneOf
from companion.rules.amending import versions
from companion.rules.log import Entry
from companion.rules.moves import Move
from companion.rules.replay import Replay
from companion.rules.table import Objection, Setup, Table
from companion.web.support.forms import Choice, FormFields, Values, add_error, raise_if_invalid, with_fields
from companion.web.table.forms import MoveForm


class Editor:
    """The part of the form that asks for a move's detail. This base class is for a move that has none."""

    # The page's template. This one shows only a field named `detail`, and others extend it.
    template = "table/shared/amend.html"

    def fields(self) -> FormFields:
        return {}

    def values(self, stored: Json, setup: Setup) -> Values:
        """Returns the fields' values for a stored move."""
        return {}

    def stored(self, form: Form, setup: Setup) -> Json:
        """Reads the fields into a stored move's detail, and adds any errors to the form."""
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


class MoveKind(NamedTuple):
    """A kind of move as players see it. Several kinds may share one stored format."""

    format: MoveFormat[Move]
    editor: Editor
    # Whether the page lists it. One that is not listed can still be corrected where the log has it.
    listed: bool = True
    # Whether it is listed for someone who came from a round's moves on the table, and not from the log.
    in_round: bool = False


class Conflict(NamedTuple):
    """A question about a correction, with any entry that is more likely meant and its button's label."""

    question: Objection
    instead: str = ""
    entry: Entry | None = None


class Corrections:
    """How a game's moves are corrected. The defaults suit moves whose detail is a single choice."""

    def kinds(self, table: Any) -> Mapping[str, MoveKind]:
        """Returns the kinds of move that a correction can make at this table, by name."""
        return {
            name: MoveKind(format, ChoiceEditor(format.detail) if isinstance(format.detail, OneOf) else Editor())
            for name, format in FORMATS[table.setup.game].by_name.items()
        }

    def kind_of(self, move: Move, setup: Setup) -> str:
        return FORMATS[setup.game].kind_of(move).name

    def conflict(self, seen: Replay[Any], round: int, old: Move | None, new: Move) -> Conflict | None:
        """Checks a correction that puts `new` into that round, in the place of `old` or else as a further move."""
        return None


class CorrectionForm(MoveForm[Table]):
    # `strike` or `restore`. Without it, the form's fields give the move.
    do = StringField()
    has_seat_fields = True
    kind: MoveFormat[Move]
    editor: Editor
    # The id of the log's line that it changes, or None if it adds a line.
    line: tuple[int, int] | None

    @classmethod
    def of(cls, kind: MoveKind, setup: Setup, line: tuple[int, int] | None) -> type[Self]:
        """Makes the form's class for one kind of move."""
        player = {"player": Choice("Whose move", dict(enumerate(setup.names)))} if kind.format.has_player else {}
        attributes = {"kind": kind.format, "editor": kind.editor, "line": line}
        return with_fields(cls, {**player, **kind.editor.fields(), **attributes})

    @classmethod
    def defaults(cls, game: Replay[Table]) -> Values:
        """Returns the values of the move that is being changed. If that is of another kind, only its player is kept."""
        moves = (line.move for lines in versions(game.log).values() for line in lines if line.id == cls.line)
        if not (move := next(moves, None)):
            return {}
        stored = write_entry(move, game.start.game)
        detail = cls.editor.values(stored, game.table.setup) if stored["type"] == cls.kind.name else {}
        return {"player": stored.get("player"), **detail}

    def move(self, setup: Setup) -> Move:
        for name in ("player", "detail"):
            if name in self and self[name].data is None:
                add_error(self[name], "Choose one.")
        player = {"player": self["player"].data} if self.kind.has_player else {}
        stored = {"type": self.kind.name, **player, **self.editor.stored(self, setup)}
        raise_if_invalid(self)
        return read_move(Value(stored, "This move").fields(), setup, len(setup.players))
