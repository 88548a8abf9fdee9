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
    """Lower case, without accents or invisible characters."""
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
    """Each flower under its letters alone. A real name wins over another flower's plural."""
    names = {word: flower for flower in deck.flowers for word in singulars(flower)}
    plurals = {plural: flower for word, flower in names.items() for plural in _plurals(word)}
    return plurals | names


def flowers_named(text: str, deck: Deck) -> list[str]:
    """The spellings of flowers in a text that need not be a hand."""
    known, left, found = spellings(deck), words(text[:MAX_TYPED_HAND]), []
    while left:
        size = next((size for size in range(min(LONGEST_NAME, len(left)), 1, -1) if "".join(left[:size]) in known), 1)
        found.append("".join(left[:size]))
        del left[:size]
    return [word for word in found if word in known]


def _plurals(word: str) -> list[str]:
    if word.endswith("y"):
        return [word[:-1] + "ies", word + "s"]
    return [word + ("es" if word.endswith(("s", "x", "ch", "sh", "o")) else "s")]
