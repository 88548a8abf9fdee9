"""Settings, read from the environment in one place."""

import logging
import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

from companion.formats.deckfile import load_deck, standard_deck
from companion.rules.sheaf.deck import Deck


@dataclass(frozen=True)
class Settings:
    database_url: str
    deck: Deck
    secret_key: str | None = None
    behind_proxy: bool = False


def database_url() -> str:
    folder = os.environ.get("COMPANION_DATA_DIR") or user_data_path("petal-companion", appauthor=False)
    return os.environ.get("DATABASE_URL") or f"sqlite:///{Path(folder).expanduser().resolve() / 'companion.db'}"


def from_environment(deck: Deck | None = None) -> Settings:
    """Read the settings from environment variables. `deck` overrides COMPANION_DECK."""
    if deck is None:
        deck_file = os.environ.get("COMPANION_DECK")
        deck = load_deck(deck_file, logging.getLogger(__name__).warning) if deck_file else standard_deck()
    return Settings(
        database_url=database_url(),
        deck=deck,
        secret_key=os.environ.get("SECRET_KEY") or None,
        behind_proxy=os.environ.get("COMPANION_TRUST_PROXY", "").lower() in ("1", "true", "yes", "on"),
    )
