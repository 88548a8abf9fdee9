"""The lines of a long file that show whether it holds any hand. Reading all of some other file would take minutes."""

import io
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from companion.formats.sheaf_cells import Row
from companion.formats.spelling import spellings
from companion.rules.sheaf.deck import Deck

MOST_LINES = 500
MOST_CHARACTERS = 20_000
# A longer line is cut, so that it leaves room for others.
LONGEST_LINE = 2_000
# A header above a flower and the counts below one name no flower themselves, so this many lines go with each.
_AROUND = 20
# A blank line, or one that is a comment whatever the file's delimiter. A header's first cell may be `#`.
_SKIPPED = re.compile(r'[\s,;"]*+(?:$|# (?! *[\t,;])|#[^\t,;]*$)')


class Sample(NamedTuple):
    lines: list[Row]
    # The line at which a limit was reached, if one was.
    stopped_at: int | None


def sample(text: str, deck: Deck) -> Sample:
    """The first lines, and those around each mention of a flower, up to the limits."""
    lines: list[Row] = []
    room = MOST_CHARACTERS
    for number, line in _near_flowers(text, deck):
        lines.append(Row(number, line.rstrip("\n")))
        room -= len(line)
        if room <= 0 or len(lines) == MOST_LINES:
            return Sample(lines, number)
    return Sample(lines, None)


def _near_flowers(text: str, deck: Deck) -> Iterator[tuple[int, str]]:
    mention = _any_flower(deck).search
    above, to_come = deque[tuple[int, str]](maxlen=_AROUND), _AROUND
    for number, whole in enumerate(io.StringIO(text), 1):
        line = whole[:LONGEST_LINE]
        if _SKIPPED.match(line):
            continue
        if mention(unicodedata.normalize("NFKD", line).casefold()):
            yield from above
            above.clear()
            to_come = 1 + _AROUND
        if to_come:
            yield number, line
            to_come -= 1
        else:
            above.append((number, line))


def _any_flower(deck: Deck) -> re.Pattern[str]:
    """Matches whatever a typed hand takes for a flower, such as "prim rose" or the end of "4xivy"."""
    names = "|".join(r"[\W_]*".join(spelling) for spelling in spellings(deck))
    return re.compile(rf"(?<![a-wyz])(?:{names})(?![a-z])")
