"""How a deck's flowers are pictured, and how grand a sheaf's ribbon is."""

from functools import lru_cache

from markupsafe import Markup

from companion.formats.deckfile import is_standard, standard_deck
from companion.lab.odds import odds
from companion.rules.sheaf.deck import Deck, Flower, Reading
from companion.rules.sheaf.hand import HandScore
from companion.web.support.assets import asset
from companion.web.support.markup import picture
from companion.web.support.services import services

_PLAIN = Markup(
    '<svg class="pic initialled" viewBox="0 0 48 48" aria-hidden="true">'
    '<use href="{}#f-plain"/><text x="24" y="18" dy=".35em">{}</text></svg>'
)


@lru_cache(maxsize=32)
def initials(deck: Deck) -> dict[str, str]:
    """By id, the letters that tell apart the flowers that share the plain picture. The standard twelve need none."""
    choices = {
        flower.id: _abbreviations(flower.name) for flower in deck.flowers if flower.id not in standard_deck().by_id
    }
    found = dict.fromkeys(deck.by_id, "")
    for id, own in choices.items():
        # Letters that would suit another flower as well come last.
        shared = {letters for other, theirs in choices.items() if other != id for letters in theirs[:2]}
        found[id] = min(own, key=lambda letters: (letters in found.values(), letters in shared))
    return found


def _abbreviations(name: str) -> list[str]:
    first, *others = name.split()
    return [first[0].upper() + second for second in (*(word[0].upper() for word in others), *first[1:], "")]


def flower_picture(deck: Deck, flower: Flower) -> Markup:
    letters = initials(deck)[flower.id]
    return initialled(letters) if letters else picture(f"f-{flower.id}")


def initialled(letters: str) -> Markup:
    return _PLAIN.format(asset("pictures.svg"), letters)


def best_total(deck: Deck, reading: Reading) -> int | None:
    """None for a stored game's own deck, since scoring every hand of a large one would hold up its page for seconds."""
    return odds(deck, reading).best.total if is_standard(deck) or deck == services().deck else None


def grade(deck: Deck, score: HandScore) -> int:
    """Twine below 10, a bow below 20, then a rosette, and a flourish for the best possible hand."""
    return 3 if score.complete and score.total == best_total(deck, score.reading) else min(score.total // 10, 2)
