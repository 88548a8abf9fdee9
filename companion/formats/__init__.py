"""Readers and writers for game files, typed hands, deck files and results."""
