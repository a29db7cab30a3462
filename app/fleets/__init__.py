"""Designs, fleets and scenarios, and the files that they come in."""
