"""Analysis of decks and past games: exact odds, simulation and history."""
