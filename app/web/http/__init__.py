"""What every request meets: the guard, limits, errors, forms, and who is asking."""
