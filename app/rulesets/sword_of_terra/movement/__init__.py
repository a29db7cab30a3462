"""Moving ships."""
