"""Drawing pages: templating, the board, the map and the review."""
