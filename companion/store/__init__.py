"""The database. It keeps text and knows neither game."""
