"""Running one rule: the table that it asks, dice, questions, answers and facts."""
