"""Looking back at a game: the log, the replay, the report, and the files to take away."""
