"""Boarding, by the ratio table or by missions."""
