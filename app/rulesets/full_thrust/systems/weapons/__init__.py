"""What is fired at ships, and what launches salvos."""
