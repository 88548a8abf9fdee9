"""Petal Companion: a table companion for La Petite Fleur and Sheaf."""

__version__ = "1.0.0"
