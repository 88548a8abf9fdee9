"""The games themselves. Standard library only: no I/O, clock or randomness."""
