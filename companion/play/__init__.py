"""Stored games: loading, recording, listing, importing and backing up."""
