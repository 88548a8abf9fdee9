"""Sheaf's screens."""
