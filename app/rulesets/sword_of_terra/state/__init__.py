"""What a position holds."""
