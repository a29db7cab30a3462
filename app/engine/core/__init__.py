"""What everything else is made of: frozen models, positions, commands and refusals."""
