"""Parse and write JSON text."""

import json
from typing import Any

from companion.formats.limits import UserError
from companion.formats.text import decode, quoted

Json = dict[str, Any]


def loads(data: bytes) -> object:
    """Parse JSON in any supported encoding. Raise `UserError` if it is not valid or repeats a field."""
    text = decode(data)
    if not text.strip():
        raise UserError("There is nothing to read: it is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        raise UserError(f"Line {error.lineno}, column {error.colno}: not valid JSON ({cause}).") from None
    except RecursionError:
        raise UserError("The JSON is nested too deeply.") from None
    except UserError:
        raise
    except ValueError:
        raise UserError("The JSON holds a number with too many digits.") from None


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for name, value in pairs:
        if name in found:
            raise UserError(f"The field {quoted(name)} is given twice in one object.")
        found[name] = value
    return found
