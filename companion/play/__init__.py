"""Stored games: loading them, and the one path by which they change."""
