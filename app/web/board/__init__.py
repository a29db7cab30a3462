"""The game page and the TV display, as regions: each a typed value, for one template."""
