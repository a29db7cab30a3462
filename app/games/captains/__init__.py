"""Computer captains in live games, and whole games that they play out in memory."""
