"""Designs, fleets and scenarios, their JSON, and their way into a game."""
