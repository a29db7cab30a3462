"""Each kind of weapon, defence and other system."""
