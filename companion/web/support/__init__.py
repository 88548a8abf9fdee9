"""Plumbing for every page. It knows no game."""
