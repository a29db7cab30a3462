"""Designs and fleets, and their way into a game."""
