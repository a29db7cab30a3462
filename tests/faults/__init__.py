"""Faults to inflict on a test's own database."""

import ctypes
import os
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa

CAPABILITIES_VERSION, OVERRIDES_PERMISSIONS = 0x20080522, 0b10  # From linux/capability.h


@contextmanager
def failing_saves(database):
    """SQLite itself refuses, part of the way through the transaction."""
    with closing(sqlite3.connect(database.path, isolation_level=None)) as db:
        refuse = "BEGIN SELECT RAISE(ABORT, 'disk is full'); END"
        db.execute(f"CREATE TRIGGER full BEFORE INSERT ON lines {refuse}")
        try:
            yield
        finally:
            db.execute("DROP TRIGGER full")


@contextmanager
def full_disk(database):
    """SQLite's own quota, which fails a write with the very error that a full disk does."""

    def cap(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages}")

    pages, engine = 1, database._engine  # It takes a cap of 1 as the file's present size.
    sa.event.listen(engine, "checkout", cap)
    yield
    pages = 10**9


@contextmanager
def locked(path):
    """As a database browser leaves it, with a change not yet written."""
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def read_only(*paths):
    modes = {path: path.stat().st_mode for path in paths}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        with _bound_by_permissions():
            yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


@contextmanager
def _bound_by_permissions():
    """Root may write anywhere. On Linux, one thread can set that right aside for a while."""
    if os.name != "nt" and os.geteuid() != 0:
        yield
        return
    if sys.platform != "linux":
        pytest.skip("permissions do not bind this user")
    libc, header = ctypes.CDLL(None), (ctypes.c_uint32 * 2)(CAPABILITIES_VERSION, 0)
    held = (ctypes.c_uint32 * 6)()
    assert libc.capget(header, held) == 0
    effective, held[0] = held[0], held[0] & ~OVERRIDES_PERMISSIONS
    assert libc.capset(header, held) == 0
    try:
        yield
    finally:
        held[0] = effective
        libc.capset(header, held)


def scribble_on(path, table):
    """Overwrites a table's first page, as a failing memory card would. Gives the file as it was."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        (page,) = db.execute(
            "SELECT rootpage FROM sqlite_master WHERE name = ?", [table]
        ).fetchone()
        (size,) = db.execute("PRAGMA page_size").fetchone()
    before = path.read_bytes()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xa5" * size)
    return before


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())
