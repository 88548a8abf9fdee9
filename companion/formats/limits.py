"""The product's limits, and the errors that refuse bad input."""

MAX_NAME = 40
MAX_KEY = 64
MAX_SMALL_NUMBER = 9
MAX_ENTRIES = 2000
# Past MAX_ENTRIES, room for the few kinds of entry that it takes to score a game.
SCORING_ALLOWANCE = 100
MAX_BYTES = 4 * 1024 * 1024
# In one JSON object or TOML table. No format has nearly so many.
MAX_FIELDS = 100
MAX_TYPED_HAND = 500
MAX_FLOWERS = 16
MAX_MILESTONES = 8
MAX_COPIES = 99
MAX_POINTS = 99
MAX_ALIASES = 8
NEW_GAMES_A_MINUTE = 120


class Refusal(ValueError):
    """Something that a user asked for cannot be done. The message says why, in one line."""

    code = "malformed"


class TooLarge(Refusal):
    code = "too-large"


def over_size(what: str) -> TooLarge:
    return TooLarge(f"{what} is larger than the limit of {MAX_BYTES // 1024**2} MB.")
