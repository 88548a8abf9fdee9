"""Read Sheaf hands as people type, paste or dictate them. An ambiguous hand is an error."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from companion.formats.limits import MAX_TYPED_HAND, UserError
from companion.formats.spelling import ARTICLES, COUNT_WORDS, LONGEST_NAME, flowers_named, folded, spellings
from companion.formats.text import clean_name, nearest, quoted
from companion.rules.sheaf.deck import HAND_SIZE, Cards, Deck, Flower, over_supply
from companion.rules.words import counted

_SEPARATORS = frozenset(["+", ",", ";", "&", "and", ".", "!", "/", "|", "\n", "\t", "•", "·", "、", "。"])
_TIMES = ("x", "×", "*", "✕")
_IGNORED = re.compile(r"""[^\S\t\n]|[-_"'`‘’“”«»\[\]{}()\u2010-\u2015]""")
_TOKEN = re.compile(r"[(\[]\s*[x×]?\s*\d+\s*[x×]?\s*[)\]]|\d+|[^\W\d_]+|.", re.DOTALL)
_NOT_WHOLE = re.compile(r"(?<!\w)[-−–]\d+|\d+\.\d+")
_ROW_NUMBER = re.compile(r'[\s"]*\d+ ?(?:\)|\.\)|\.(?!\d))(?![.)]?\s*:)[\s",;]*')


@dataclass
class _Count:
    number: int
    # The side of its flower that the count's spelling implies: before in "4x ivy", and after in "ivy x4".
    side: Literal["before", "after", None] = None


def parse_hand(text: str, deck: Deck) -> Cards:
    """Return the cards in a typed hand, which may be incomplete. Raise `UserError` if it cannot be read."""
    if len(text) > MAX_TYPED_HAND:
        raise UserError(f"A typed hand takes up to {MAX_TYPED_HAND} characters; this one has {len(text):,}.")
    numbered = _ROW_NUMBER.match(text)
    text = folded(text[numbered.end() if numbered else 0 :])
    if odd := _NOT_WHOLE.search(text):
        raise UserError(f"A count is a whole number from 0 to {HAND_SIZE}, not {quoted(odd[0])}.")
    # A spreadsheet puts a count in a cell of its own, so the tabs around it separate nothing.
    text = re.sub(r"(?:^|\t+) *(\d+) *(?:\t+|$)", r" \1 ", text)
    tokens = [token for token in _TOKEN.findall(text) if not _IGNORED.fullmatch(token)]
    counted = [pair for group in _groups(tokens, deck) for pair in _pair_up(group)]
    check_size(sum(count for _, count in counted))
    return checked(tuple(flower for flower, count in counted for _ in range(count)))


def parse_line(line: str, deck: Deck) -> tuple[str | None, Cards]:
    """Return the name, if any, and the cards in a line such as `1) Iris: 2 roses, ivy`."""
    numbered = _ROW_NUMBER.match(line)
    name, colon, hand = line[numbered.end() if numbered else 0 :].rpartition(":")
    has_second_number = numbered and hand.count(")") > hand.count("(") and re.search(r"\d\)", hand)
    if _holds_a_hand(name, deck) or has_second_number:
        raise UserError("This line holds the hands of two players. Give each a line of its own.")
    cards = parse_hand(hand, deck)
    if not cards:
        raise UserError("There are no cards in this hand.")
    if not colon:
        return None, cards
    return clean_name(name.strip().removeprefix('"')), cards


def cards_in(text: str, deck: Deck) -> int | None:
    """Count the cards in a text, or return None if it is not a hand."""
    with suppress(UserError):
        return len(parse_hand(text, deck))
    return None


def has_counted_flower(text: str, deck: Deck) -> bool:
    """Whether any text contains a count followed by a flower, such as “2 roses”."""
    after_counts = re.findall(r"(?<!\w)\d *[x×]? *([^\W\d_]+)", text[:MAX_TYPED_HAND])
    return any(flowers_named(word, deck) for word in after_counts)


def check_size(size: int) -> None:
    if size > HAND_SIZE:
        raise UserError(f"A hand holds {HAND_SIZE} cards, and that makes {quoted(size)}.")


def checked(cards: Cards) -> Cards:
    """Return the cards, or raise `UserError` if there are too many for a hand or for the deck."""
    check_size(len(cards))
    for flower, held in over_supply(cards).items():
        raise UserError(f"The deck has only {counted(flower.copies, f'{flower.name} card')}, and that makes {held}.")
    return cards


def hand_address(cards: Cards) -> str:
    """Return the cards as the `hand` parameter of a page's address."""
    return ",".join(card.id for card in cards)


def _holds_a_hand(name: str, deck: Deck) -> bool:
    """Whether the text before a line's last colon holds cards. “Round 2: Rose Smith” is only a name."""
    label, colon, rest = name[:MAX_TYPED_HAND].strip().partition(":")
    if not colon:
        # Only its last cell is the name.
        before = re.sub(r"[^,;\t]*$", "", label)
        return len(flowers_named(before, deck)) > 1 or has_counted_flower(before, deck)
    named = flowers_named(re.sub(r"\w+\W*$", "", rest), deck)
    return bool(named) and (len(named) > 1 or bool(re.search(r"[\d,;\t]", rest)) or not re.search(r"\d", label))


def _groups(tokens: list[str], deck: Deck) -> list[list[Flower | _Count]]:
    """Turn tokens into flowers and counts, in groups that are split at each separator."""
    known = spellings(deck)
    groups: list[list[Flower | _Count]] = [[]]
    at = 0
    while at < len(tokens):
        token, group, following = tokens[at], groups[-1], "".join(tokens[at + 1 : at + 2])
        # The longest run of words wins, so that "prim rose" is not read as a Rose.
        ends = range(min(at + LONGEST_NAME, len(tokens)), at, -1)
        if end := next((end for end in ends if "".join(tokens[at:end]) in known), None):
            group.append(known["".join(tokens[at:end])])
            at = end
            continue
        at += 1
        if token in _SEPARATORS:
            groups.append([])
        elif token in ARTICLES:
            group.append(_Count(1, "before"))
        elif token in _TIMES and _number(following) is not None:
            group.append(_Count(_number(following) or 0, "after"))
            at += 1
        elif token in _TIMES and group and isinstance(group[-1], _Count):
            group[-1].side = "before"
        elif token[0] == "x" and token[1:] in known and group and isinstance(group[-1], _Count):
            group[-1].side = "before"
            group.append(known[token[1:]])
        elif (number := _number(token)) is not None:
            group.append(_Count(number, "after" if token[0] in "([" else None))
        else:
            raise UserError(_unknown_flower_message(token, following, known))
    return groups


def _number(token: str) -> int | None:
    digits = re.search(r"\d+", token)
    return int(digits[0]) if digits else COUNT_WORDS.get(token)


def _unknown_flower_message(word: str, following: str, known: dict[str, Flower]) -> str:
    near = nearest(word, known, 0.7) or nearest(word + following, known, 0.7)
    hint = f" Did you mean {known[near].name}?" if near else ""
    return f"{quoted(word)} is not a flower in this deck.{hint}"


def _pair_up(group: list[Flower | _Count]) -> list[tuple[Flower, int]]:
    """Pair each flower with its count. Raise `UserError` unless each count has exactly one possible flower."""
    flowers = {at: item for at, item in enumerate(group) if isinstance(item, Flower)}
    waiting = {at: item for at, item in enumerate(group) if isinstance(item, _Count)}
    counts: dict[int, int] = {}

    def candidates(at: int) -> list[int]:
        near = [other for other in (at - 1, at + 1) if other in flowers]
        side = waiting[at].side
        if side and len(near) == 2:
            near = [at + 1 if side == "before" else at - 1]
        return [other for other in near if other not in counts]

    while waiting:
        at = min(waiting, key=lambda at: len(candidates(at)))
        free, number = candidates(at), waiting[at].number
        if not free:
            raise UserError(f"The count {quoted(number)} has no flower of its own.")
        if len(free) == 2:
            left, right = (flowers[other].name for other in free)
            raise UserError(
                f"The count {quoted(number)} could belong to {left} or to {right}. Put a comma between them."
            )
        counts[free[0]] = number
        del waiting[at]
    return [(flower, counts.get(at, 1)) for at, flower in flowers.items()]
