"""Fields and base forms, with messages in whole sentences."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, TypeVar, cast

from flask_wtf import FlaskForm
from wtforms import BooleanField, DateField, Field, Form, HiddenField, IntegerField, StringField, ValidationError
from wtforms.form import BaseForm
from wtforms.validators import NumberRange, Optional, StopValidation

from companion.formats.dates import YEARS
from companion.formats.jsontext import Json
from companion.formats.limits import UserError
from companion.formats.text import clean_name
from companion.play.record import Objected
from companion.rules.table import Objection
from companion.web.support.clock import today, zone

F = TypeVar("F", bound=Form)
# Both of these are by field name.
FormFields = dict[str, Field]
Values = dict[str, object]


class InvalidForm(UserError):
    """Raised for a form that has errors. `field` is the first field that has one."""

    def __init__(self, form: Form) -> None:
        self.field = next(field for field in form if field.errors)
        super().__init__(f"Nothing was recorded yet. {self.field.label.text}: {self.field.errors[0]}")


class PageForm(FlaskForm):
    class Meta:
        # `browser.identify` checks the token of every POST, before any form is read.
        csrf = False

    key = HiddenField(default="")
    # "Record anyway" sends the codes of the objections that it overrules.
    force = HiddenField(default="")

    def __init__(self, defaults: Values | None = None) -> None:
        """Builds the form from the request or, given `defaults`, from those alone."""
        fresh = {} if defaults is None else {"formdata": None, "data": defaults}
        super().__init__(**fresh)  # type: ignore[no-untyped-call]

    def overwrite(self, name: str, value: object) -> None:
        """Replaces a field's value, whatever was posted for it."""
        self[name].data, self[name].raw_data = value, None

    def overrules(self, objected: Objected) -> bool:
        """Whether the players have answered all of these objections. Editing the form may have raised a new one."""
        return set(objected.codes) <= set((self.force.data or "").split())

    def ask(self, objections: Sequence[Objection]) -> None:
        """Raises `Objected`, unless there are no objections or the players have overruled them."""
        if objections and not self.overrules(objected := Objected(objections)):
            raise objected


class Number(IntegerField):
    """A whole number within limits. Left blank it is None, which the form may refuse."""

    def __init__(self, label: str, highest: int, lowest: int = 0, **options: Any) -> None:
        self.message = f"Enter a whole number from {lowest} to {highest}."
        # NumberRange also gives the browser the limits. Phones' digit pads have no minus sign.
        keyboard = {"inputmode": "numeric"} if lowest >= 0 else {}
        super().__init__(label, [Optional(), NumberRange(lowest, highest, self.message)], render_kw=keyboard, **options)

    def process_formdata(self, valuelist: list[str]) -> None:
        try:
            self.data = int(valuelist[0]) if valuelist else None
        except ValueError:
            self.data = None


class Day(DateField):
    """A date that is not in the future. Left blank it is None."""

    def __init__(self, label: str, stored: date | None = None, **options: Any) -> None:
        """The date that a game has `stored` already is accepted, however wrong the clock that gave it."""
        super().__init__(label, [Optional()], **options)
        self.stored = stored

    def process_formdata(self, valuelist: list[str]) -> None:
        with suppress(ValueError):
            super().process_formdata(valuelist)

    def pre_validate(self, form: BaseForm) -> None:
        if self.data and self.data == self.stored:
            return
        # The table may be a day ahead of a server that does not know its zone.
        if not self.data or self.data.year < YEARS[0] or self.data > today() + timedelta(days=not zone()):
            raise ValidationError(f"Enter a date from {YEARS[0]} up to today, such as {today()}, or leave it blank.")


class Name(StringField):
    """A player's or a Friend's name. `value` is the cleaned name, or empty if none was typed."""

    value = ""

    def pre_validate(self, form: BaseForm) -> None:
        try:
            self.value = clean_name(self.data) if self.data and self.data.strip() else ""
        except UserError as error:
            raise StopValidation(str(error)) from None


class Choice(Field):
    """One of a few options, as radio buttons or a select. Left unchosen it is None.

    Unlike WTForms' `SelectField`, it gives back each option's own value, whatever its type, and may be left blank.
    """

    def __init__(self, label: str, options: Collection[object], **more: Any) -> None:
        """`options` may map each value to its label."""
        super().__init__(label, **more)
        self.labels = options if isinstance(options, Mapping) else {option: str(option) for option in options}

    def choices(self, only: Sequence[object] | None = None) -> list[tuple[object, str]]:
        """Pairs each option with its label. `only` gives some of them, in that order."""
        return [(value, self.labels[value]) for value in only or self.labels]

    def process_formdata(self, valuelist: list[str]) -> None:
        if valuelist:
            self.data = next(
                (value for value in self.labels if str(value) == valuelist[0].strip().lower()), valuelist[0]
            )

    def pre_validate(self, form: BaseForm) -> None:
        if self.data is not None and self.data not in self.labels:
            raise ValidationError("That is not one of the choices.")


def field_view(field: Field) -> Json:
    """Describes a field for a shared template. `value` is its text, as a widget would show it."""
    text = field._value()  # type: ignore[attr-defined]
    return {"id": field.id, "name": field.name, "value": text, "errors": list(field.errors)}


def form_view(form: Form) -> Json:
    """Describes each field by its name: a choice or a tick box by its `data`, and any other by its text."""
    chosen = [field for field in form if isinstance(field, Choice | BooleanField)]
    typed = {field.name: field_view(field) for field in form if field not in chosen}
    return typed | {
        field.name: {"id": field.id, "name": field.name, "data": field.data, "errors": list(field.errors)}
        for field in chosen
    }


def add_error(field: Field, message: str) -> None:
    """Adds an error that only the whole form could see, unless the field already has one."""
    field.errors = list(field.errors) or [message]


def raise_if_invalid(form: Form) -> None:
    if form.errors:
        raise InvalidForm(form)


def with_fields(base: type[F], fields: Mapping[str, object]) -> type[F]:
    """Makes a subclass with further fields, for a form whose fields depend on the game."""
    return cast(type[F], type(base.__name__, (base,), dict(fields)))
