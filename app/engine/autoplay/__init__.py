"""Putting captains to work: telling one what its seat knows, and playing whole games in memory."""
