"""Starboard: a referee's companion for starship miniatures games."""
