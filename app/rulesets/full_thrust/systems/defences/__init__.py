"""What keeps harm off a ship."""
