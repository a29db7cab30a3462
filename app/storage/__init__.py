"""The SQLite file: its tables, and every query."""
