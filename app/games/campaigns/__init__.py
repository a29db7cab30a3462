"""Battles that are linked: the same sides, their survivors, and a refit between them."""
