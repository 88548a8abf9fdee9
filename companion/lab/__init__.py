"""Questions about a deck or a table's past: exact odds, simulation and history."""
