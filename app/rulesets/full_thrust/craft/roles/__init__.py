"""Each type of fighter or shuttle."""
