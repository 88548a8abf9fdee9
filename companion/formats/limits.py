"""The product's limits, and the errors that refuse bad input."""

MAX_NAME = 40
MAX_KEY = 64
MAX_SMALL_NUMBER = 9
MAX_ENTRIES = 2000
# This many more entries are allowed past MAX_ENTRIES, if they serve to score the game.
SCORING_ALLOWANCE = 100
MAX_BYTES = 4 * 1024 * 1024
# This limits one JSON object or TOML table. No valid file comes near it.
MAX_FIELDS = 100
MAX_TYPED_HAND = 500
MAX_FLOWERS = 16
MAX_MILESTONES = 8
MAX_COPIES = 99
MAX_POINTS = 99
MAX_ALIASES = 8
NEW_GAMES_A_MINUTE = 120


class UserError(ValueError):
    """An error whose one-line message is meant for the user. `code` is its name in the API."""

    code = "malformed"


class TooLarge(UserError):
    code = "too-large"


def over_size(what: str) -> TooLarge:
    return TooLarge(f"{what} is larger than the limit of {MAX_BYTES // 1024**2} MB.")
