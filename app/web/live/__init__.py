"""Keeping screens up to date: their streams, what each was sent, and their taps."""
