"""A paper while it is being edited. It holds what was typed, whether or not that can be used."""
