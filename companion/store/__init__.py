"""The database. It stores games as text, and imports none of their rules."""
