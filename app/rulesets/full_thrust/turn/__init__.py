"""The steps of a round, and who acts in each."""
