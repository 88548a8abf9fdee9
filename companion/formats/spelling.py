"""The ways to spell a flower or a count."""

import re
import unicodedata
from functools import lru_cache

from companion.rules.sheaf.deck import Deck, Flower
from companion.rules.words import NUMBER_WORDS

COUNT_WORDS = {word: number for number, word in enumerate(NUMBER_WORDS)}
ARTICLES = ("a", "an")
RESERVED = {*COUNT_WORDS, *ARTICLES, "and", "x"}


def folded(text: str) -> str:
    """Lower case, without accents or invisible characters."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in plain if unicodedata.category(c) not in ("Mn", "Mc", "Cf"))


def letters(text: str) -> str:
    return re.sub(r"[\W\d_]+", "", folded(text))


def singulars(flower: Flower) -> list[str]:
    return [letters(text) for text in (flower.id, flower.name, *flower.aliases)]


@lru_cache(maxsize=32)
def spellings(deck: Deck) -> dict[str, Flower]:
    """Each flower under its letters alone. A real name wins over another flower's plural."""
    names = {word: flower for flower in deck.flowers for word in singulars(flower)}
    plurals = {plural: flower for word, flower in names.items() for plural in _plurals(word)}
    return plurals | names


def _plurals(word: str) -> list[str]:
    if word.endswith("y"):
        return [word[:-1] + "ies", word + "s"]
    return [word + ("es" if word.endswith(("s", "x", "ch", "sh", "o")) else "s")]
