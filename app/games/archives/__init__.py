"""A whole game as one JSON file, which another Starboard can take in. See docs/formats.md."""
