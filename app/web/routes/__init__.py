"""A file for each screen, and one for the API."""
