"""The ways to spell a flower or a count."""

import re
import unicodedata
from functools import lru_cache

from companion.formats.limits import MAX_TYPED_HAND
from companion.rules.sheaf.deck import Deck, Flower
from companion.rules.words import NUMBER_WORDS

COUNT_WORDS = {word: number for number, word in enumerate(NUMBER_WORDS)}
ARTICLES = ("a", "an")
RESERVED = {*COUNT_WORDS, *ARTICLES, "and", "x"}
# The most words that one name may be split into.
LONGEST_NAME = 8


def folded(text: str) -> str:
    """Return the text in lower case, without accents or invisible characters."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", folded(text))


def words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(text))


def singulars(flower: Flower) -> list[str]:
    return [letters(text) for text in (flower.id, flower.name, *flower.aliases)]


@lru_cache(maxsize=32)
def spellings(deck: Deck) -> dict[str, Flower]:
    """Map every spelling, in letters only, to its flower. A name wins over another flower's plural."""
    names = {word: flower for flower in deck.flowers for word in singulars(flower)}
    plurals = {plural: flower for word, flower in names.items() for plural in _plurals(word)}
    return plurals | names


def flowers_named(text: str, deck: Deck) -> list[str]:
    """Return the spellings of flowers that occur in any text. A name may be split over several words."""
    known = spellings(deck)
    remaining = words(text[:MAX_TYPED_HAND])
    found = []
    while remaining:
        longest_first = range(min(LONGEST_NAME, len(remaining)), 1, -1)
        size = next((size for size in longest_first if "".join(remaining[:size]) in known), 1)
        found.append("".join(remaining[:size]))
        del remaining[:size]
    return [word for word in found if word in known]


def _plurals(word: str) -> list[str]:
    if word.endswith("y"):
        return [word[:-1] + "ies", word + "s"]
    if word.endswith("o"):
        return [word + "es", word + "s"]
    return [word + ("es" if word.endswith(("s", "x", "ch", "sh")) else "s")]
