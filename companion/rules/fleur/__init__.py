"""La Petite Fleur."""
