"""A deck and its hands as JSON, for templates and scripts. static/js/sheaf/sheaf.js describes hands alike."""

from collections.abc import Iterable
from functools import lru_cache

from companion.formats.deckfile import deck_title, is_standard, standard_deck
from companion.formats.jsontext import Json
from companion.formats.spelling import ARTICLES, COUNT_WORDS, spellings
from companion.lab.odds import odds
from companion.rules.sheaf import advice
from companion.rules.sheaf.combos import Combo, combos_of, hand_words, plural
from companion.rules.sheaf.deck import (
    FLOWER_POINT,
    HAND_SIZE,
    READINGS,
    RULINGS,
    Cards,
    Deck,
    Flower,
    Reading,
)
from companion.rules.sheaf.hand import HandScore, Variety, score_hand
from companion.web.support.services import services


def deck_view(deck: Deck) -> Json:
    """Describes the deck's flowers. It has a `title` only where a player might take it for another deck."""
    worth_naming = not is_standard(deck) or not is_standard(services().deck)
    return {
        "title": deck_title(deck) if worth_naming else "",
        "ids": list(deck.by_id),
        "names": {flower.id: flower.name for flower in deck.flowers},
        "initials": _initials(deck),
    }


def hand_summary(deck: Deck, reading: Reading, cards: Cards, total: int) -> Json:
    """Describes a hand for its bouquet. Its ribbon's `grade` is twine, a bow, a rosette, or 3 for the best there is."""
    is_best = len(cards) == HAND_SIZE and total == _best_total(deck, reading)
    return {
        "cards": [card.id for card in cards],
        "text": hand_words(cards),
        "total": total,
        "grade": 3 if is_best else min(total // 10, 2),
    }


def explained_hand(deck: Deck, reading: Reading, cards: Cards) -> Json:
    """Adds the combos that the hand made, the swaps that would improve it, and the rulings that decide its score."""
    score = score_hand(deck, cards, reading)
    swaps = advice.swap_for_each_flower(deck, cards, reading)
    return hand_summary(deck, reading, cards, score.total) | {
        "complete": score.complete,
        "rows": scoring_rows(score),
        "swaps": [swap._asdict() | {"take": swap.take.id, "give": swap.give.id} for swap in swaps],
        "rulings": advice.rulings_named(deck, reading, [cards]),
    }


def scoring_rows(score: HandScore) -> list[Json]:
    """Lists the lines that add up to the total: first the different flowers, then each flower's row."""
    if not score.variety:
        return []
    variety, points = score.variety.about, score.variety.points
    assert isinstance(variety, Variety)
    rows = [{"name": "", "points": points, "lines": [_line(points, variety.words, variety.cards)]}]
    for flower, row in score.groups:
        lines = [_line(line.points, line.text, line.about.cards) for line in row.lines if isinstance(line.about, Combo)]
        rows.append({"name": flower.name, "points": row.total, "lines": lines})
    return rows


def flower_row(deck: Deck, flower: Flower) -> list[Json]:
    """Lists a flower's combos as the rules give them."""
    return [_line(combo.milestone.points, combo.words(deck), combo.cards) for combo in combos_of(flower)]


def _line(points: int, text: str, cards: Iterable[str]) -> Json:
    return _shared_line(points, text, tuple(cards))


# A long printout repeats the same lines thousands of times, and would otherwise hold each apart in memory.
@lru_cache(maxsize=1024)
def _shared_line(points: int, text: str, cards: tuple[str, ...]) -> Json:
    return {"points": points, "text": text, "cards": cards}


@lru_cache(maxsize=32)
def _initials(deck: Deck) -> dict[str, str]:
    """Chooses letters, by id, for the flowers that have no picture of their own. The standard twelve get none."""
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


def _best_total(deck: Deck, reading: Reading) -> int | None:
    """Returns the highest score, or None for a stored game's own deck, whose odds could take seconds to work out."""
    return odds(deck, reading).best.total if is_standard(deck) or deck == services().deck else None


def scoring_data(deck: Deck) -> Json:
    """Returns all that static/js/sheaf/sheaf.js knows about the deck."""
    return _scoring_data(deck, tuple((" ".join(reading), _best_total(deck, reading)) for reading in READINGS))


@lru_cache(maxsize=32)
def _scoring_data(deck: Deck, best: tuple[tuple[str, int | None], ...]) -> Json:
    index = {flower.id: at for at, flower in enumerate(deck.flowers)}
    flowers = [
        {
            "id": flower.id,
            "name": flower.name,
            "initials": _initials(deck)[flower.id],
            "copies": flower.copies,
            "plural": plural(flower),
            "milestones": [
                {
                    "needs": [(index[id], count) for id, count in combo.milestone.needs],
                    "points": combo.milestone.points,
                    "words": combo.words(deck),
                    "cards": [index[id] for id in combo.cards],
                }
                for combo in combos_of(flower)
            ],
        }
        for flower in deck.flowers
    ]
    return {
        "revised": "" if is_standard(deck) else deck_title(deck),
        "flowers": flowers,
        "handSize": HAND_SIZE,
        "flowerPoint": FLOWER_POINT,
        "spellings": {word: index[flower.id] for word, flower in spellings(deck).items()},
        "counts": COUNT_WORDS,
        "articles": ARTICLES,
        "rulings": {name: list(choices.items()) for name, choices in RULINGS.items()},
        "best": dict(best),
    }
