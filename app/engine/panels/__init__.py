"""What a rule set gives the game page to draw: typed, frozen values, and no HTML."""
