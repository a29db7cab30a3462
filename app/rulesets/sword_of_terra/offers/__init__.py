"""All that a unit may do in each step, and which few of those are offered."""
