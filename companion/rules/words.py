"""Small pieces of English shared by every explanation."""

from collections.abc import Iterable

NUMBER_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun, such as "1 Coin" or "2 Coins"."""
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    """Return "+2", "0" or "−2", with a typographic minus."""
    return f"{number:+}".replace("-", "−") if number else "0"


def capitalised(text: str) -> str:
    """Capitalise the first letter. Unlike `str.capitalize`, leave the other letters unchanged."""
    return text[:1].upper() + text[1:]


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join the items as "A, B and C"."""
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"
