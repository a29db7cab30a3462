"""The hints of a first game."""

HINTS = {
    "initiative": "Each round begins with this roll. The loser moves first, so the winner sees "
    "where the enemy is before choosing.",
    "move": "Tap the map where the ship is to go. Distance and turns both cost Thrust. Keep your "
    "bow to the enemy, since Armor is usually thickest there.",
    "attack": "Pick a target, then Fire. Each die must hit, and then beat the Armor. All attacks "
    "count as made at once, so a doomed ship still fires.",
}
