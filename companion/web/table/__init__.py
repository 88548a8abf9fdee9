"""The pages that all games share. They reach a game only through the game's `Screens`."""
