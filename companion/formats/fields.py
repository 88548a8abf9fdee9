"""Validate parsed JSON or TOML. Every error names the place and the cause."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NoReturn

from companion.formats.limits import MAX_FIELDS, UserError
from companion.formats.text import clean_name, nearest, quoted
from companion.rules.words import listed


class Value:
    """A parsed value and its place, such as "Entry 3, player". Each reader raises `UserError` for a wrong value."""

    def __init__(self, raw: object, place: str) -> None:
        self.raw = raw
        self.place = place

    def refuse(self, cause: str) -> NoReturn:
        raise UserError(f"{self.place}: {cause}")

    def integer(self) -> int:
        raw = self.raw
        if isinstance(raw, str) and re.fullmatch(r"\s*[-+]?[0-9]{1,18}(\.0+)?\s*", raw):
            return int(raw.partition(".")[0])
        if not (type(raw) is int or (isinstance(raw, float) and raw.is_integer())):
            self.refuse(f"{quoted(raw)} is not a whole number.")
        return int(raw)

    def number(self, lowest: int, highest: int) -> int:
        number = self.integer()
        if not lowest <= number <= highest:
            self.refuse(f"{quoted(number)} is outside the limit of {lowest:,} to {highest:,}.")
        return number

    def seat(self, count: int) -> int:
        seat = self.integer()
        if not 0 <= seat < count:
            self.refuse(f"there is no seat {quoted(seat)}; the seats are 0 to {count - 1}.")
        return seat

    def flag(self) -> bool:
        word = str(self.raw).strip().lower() if isinstance(self.raw, bool | str) else ""
        if word not in ("true", "false"):
            self.refuse(f"{quoted(self.raw)} is neither true nor false.")
        return word == "true"

    def text(self) -> str:
        if not isinstance(self.raw, str):
            self.refuse(f"{quoted(self.raw)} is not text in quotes.")
        return self.raw

    def name(self) -> str:
        text = self.text()
        try:
            return clean_name(text)
        except UserError as error:
            self.refuse(str(error))

    def choice(self, options: Collection[str]) -> str:
        word = re.sub(r"[\s_]+", "-", self.raw.strip().lower()) if isinstance(self.raw, str) else None
        if word is None or word not in options:
            self.refuse(f"{quoted(self.raw)} is not one of {listed(options, 'or')}.")
        return word

    def items(self, each: str = "") -> "Items":
        """Read a list. `each` is the place of one item, with {} for its number."""
        return Items(self, each)

    def fields(self, allowed: Collection[str] | None = None) -> "Fields":
        """Read an object, refusing any field that is not in `allowed`."""
        fields = Fields(self)
        return fields if allowed is None else fields.only(allowed)


class Items:
    """A list's values. They are wrapped lazily, so that checking the length of a huge list is cheap."""

    def __init__(self, whole: Value, each: str) -> None:
        if not isinstance(whole.raw, list):
            whole.refuse(f"{quoted(whole.raw)} is not a list.")
        self.raw, self.place, self.each = whole.raw, whole.place, each

    def __len__(self) -> int:
        return len(self.raw)

    def __iter__(self) -> Iterator[Value]:
        for number, raw in enumerate(self.raw, 1):
            yield Value(raw, self.each.format(number) if self.each else f"{self.place} {number}")


class Fields:
    """An object's fields, matched without regard to letter case. A null field counts as missing."""

    def __init__(self, whole: Value) -> None:
        if not isinstance(whole.raw, dict):
            whole.refuse(f"expected an object with named fields, not {quoted(whole.raw)}.")
        if len(whole.raw) > MAX_FIELDS:
            whole.refuse(f"it has {len(whole.raw):,} fields; the limit is {MAX_FIELDS}.")
        self.whole = whole
        self.raw: dict[str, Any] = {}
        for spelt, raw in whole.raw.items():
            name = spelt.strip().lower()
            if name in self.raw:
                whole.refuse(f"the field {quoted(spelt)} is given twice.")
            self.raw[name] = raw

    def only(self, allowed: Collection[str]) -> "Fields":
        """Refuse any field that is not in `allowed`, and return self."""
        for name in self.raw:
            if name not in allowed:
                near = nearest(name, allowed)
                hint = f"did you mean “{near}”?" if near else f"the fields are {listed(allowed)}."
                self.whole.refuse(f"unknown field {quoted(name)}; {hint}")
        return self

    def __contains__(self, name: str) -> bool:
        return self.raw.get(name) is not None

    def __getitem__(self, name: str) -> Value:
        if name not in self:
            near = None if name in self.raw else nearest(name, self.raw, 0.75)
            hint = f"; is {quoted(near)} meant?" if near else "."
            self.whole.refuse(f"the field “{name}” is missing{hint}")
        return Value(self.raw[name], f"{self.whole.place}, {name}")
