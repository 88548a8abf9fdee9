"""What users bring or take away: game files, typed hands, deck files and JSON results."""
