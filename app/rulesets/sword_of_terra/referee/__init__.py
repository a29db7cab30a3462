"""Set-up, and the referee's corrections."""
