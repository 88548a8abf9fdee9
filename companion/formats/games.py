"""The registry of game formats, by the name that files give each game."""

from typing import Any

from companion.formats.fleur import FleurFormat
from companion.formats.game_format import GameFormat
from companion.formats.sheaf import SheafFormat

_REGISTERED: tuple[GameFormat[Any], ...] = (FleurFormat(), SheafFormat())
FORMATS = {each.setup.game: each for each in _REGISTERED}
