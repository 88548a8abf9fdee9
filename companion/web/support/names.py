"""Shortening players' names so that they still differ. static/js/support/names.js does the same."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile

from markupsafe import Markup

# Wherever a name is cut, there is room for this many of its letters.
_ALWAYS_SHOWN = 4
# The parts are drawn from attributes, so that the page's text holds the name once, and whole.
_PARTED = Markup(
    '<bdi class="parted" translate="no"><span class="unseen">{name}</span><span aria-hidden="true">'
    '<span><i data-part="{letters}"></i><i data-part="{own}"></i></span><i data-part="{words}"></i></span></bdi>'
)


def short_name(names: Iterable[str], seat: int) -> Markup:
    """Marks up a name for CSS to shorten. What it shares with another name goes first, and its own end last."""
    return _short_name(tuple(names), seat)


# A table's page shows the names a dozen times, and each is compared with every other.
@lru_cache(1024)
def _short_name(names: tuple[str, ...], seat: int) -> Markup:
    name = names[seat]
    words, letters, own = name_parts(names, name)
    if not words and not letters:
        return Markup('<bdi class="clip" translate="no">{}</bdi>').format(name)
    return _PARTED.format(name=name, words=words, letters=letters, own=own)


def name_parts(names: Sequence[str], name: str) -> tuple[str, str, str]:
    """Splits a name into the words that it shares with another, any further shared letters, and the rest."""
    words, shared = _shared_words(names, name), _most_shared(names, name)
    rest = name.removeprefix(words)
    # "Grandma Rose" must not become "Rose" where that could be someone else.
    others = (other.removeprefix(_shared_words(names, other)) for other in names if not other.startswith(words))
    if any(_shared(rest, other) >= min(_ALWAYS_SHOWN, len(rest)) for other in others):
        words = ""
    if shared - len(words) < _ALWAYS_SHOWN or shared == len(name):
        shared = len(words)
    return words, name[len(words) : shared], name[shared:]


def initial(name: str) -> str:
    return next((letter for letter in name if letter.isalnum()), name[0]).upper()[0]


def _shared_words(names: Sequence[str], name: str) -> str:
    return name[: name.rfind(" ", 0, _most_shared(names, name)) + 1]


def _most_shared(names: Sequence[str], name: str) -> int:
    return max((_shared(name, other) for other in names if other != name and len(other) > _ALWAYS_SHOWN), default=0)


def _shared(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))
