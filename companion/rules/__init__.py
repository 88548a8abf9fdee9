"""The rules of both games. They use only the standard library, with no I/O, clock or randomness."""
