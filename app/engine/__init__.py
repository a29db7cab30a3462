"""The table, its questions and dice, and a game's history. Knows no particular game."""
