"""What any battle has: sides, set-up, turns, victory, secrecy and the referee's commands."""
