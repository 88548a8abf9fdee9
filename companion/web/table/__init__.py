"""What any game's table has. It reaches a game only through the game's `Screens`."""
