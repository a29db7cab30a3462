"""The hints of a first game."""

HINTS = {
    "initiative": "Each round begins with this roll. The loser moves first, so the winner sees "
    "where the enemy is before choosing.",
    "move": "Tap the map where it is to go. Turns cost Thrust too. Keep your bow to the enemy.",
    "attack": "Each shot must hit, and then beat the Armor. A doomed ship still gets to fire.",
}
