"""La Petite Fleur's screens."""
