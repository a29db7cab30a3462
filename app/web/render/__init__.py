"""Drawing: Jinja, typed values, the controls of the game page, and regions."""
