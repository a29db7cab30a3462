"""The panels that every game has. A rule set brings its own sheets, and its play."""
