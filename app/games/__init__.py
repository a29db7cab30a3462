"""Running games: making them, commands, who may see and do what, and live updates."""
