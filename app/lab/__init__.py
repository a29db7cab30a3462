"""Odds that need no game, across both rule sets."""
