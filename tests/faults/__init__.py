"""Faults to inflict on a test's own database."""

import sqlite3
from contextlib import closing, contextmanager


@contextmanager
def failing_saves(database):
    """SQLite itself refuses, part of the way through the transaction."""
    with closing(sqlite3.connect(database.path, isolation_level=None)) as db:
        refuse = "BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
        db.execute(f"CREATE TRIGGER full BEFORE INSERT ON lines {refuse}")
        yield
        db.execute("DROP TRIGGER full")
