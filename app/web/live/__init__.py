"""Keeping screens up to date: streams, regions, and who is present."""
