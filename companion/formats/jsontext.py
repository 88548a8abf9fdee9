"""Parse and write JSON text."""

import json
from typing import Any

from companion.formats.limits import Refusal
from companion.formats.text import decode, quoted

Json = dict[str, Any]


def loads(data: bytes) -> object:
    """Parse JSON in any supported encoding. Raise `Refusal` if it is not valid or repeats a field."""
    text = decode(data)
    if not text.strip():
        raise Refusal("There is nothing to read: it is empty.")
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower()
        raise Refusal(f"Line {error.lineno}, column {error.colno}: not valid JSON ({cause}).") from None
    except RecursionError:
        raise Refusal("The JSON is nested too deeply.") from None
    except Refusal:
        raise
    except ValueError:
        raise Refusal("The JSON holds a number with too many digits.") from None


def dumps(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for name, value in pairs:
        if name in found:
            raise Refusal(f"The field {quoted(name)} is given twice in one object.")
        found[name] = value
    return found
