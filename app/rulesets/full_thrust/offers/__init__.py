"""Whom each step waits for, all that they may do, and which few of those are offered."""
