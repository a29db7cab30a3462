"""Looking back at a game, and taking it away. No rule runs here, and no live game waits."""
