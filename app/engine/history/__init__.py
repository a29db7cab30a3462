"""A game's history: commands carried out, their changes, undo, voiding and upgrades."""
