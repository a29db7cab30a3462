"""Games, their links and their histories."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _game() -> sa.Column[str]:
    return sa.Column("game", sa.Text, sa.ForeignKey("games.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("ruleset", sa.Text, nullable=False),
        sa.Column("scenario", sa.Text, nullable=False),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("seed", sa.Text, nullable=False),
        sa.Column("receipt", sa.Text, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("phase", sa.Text, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Float, nullable=False),
        sa.Column("played_at", sa.Float, nullable=False),
        sa.Column("room", sa.Text, nullable=False),
        sa.Column("place", sa.Text, nullable=False),
        sa.Column("synopsis", sa.Text, nullable=False),
        sa.Column("notes", sa.Text, nullable=False),
    )
    op.create_table(
        "links",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game", sa.Text, sa.ForeignKey("games.id"), nullable=False, index=True),
        sa.Column("token", sa.Text, nullable=False, index=True, unique=True),
        sa.Column("role", sa.Text, nullable=False),
        sa.Column("seat", sa.Text),
        sa.Column("code", sa.Text, index=True, unique=True),
    )
    op.create_table(
        "holders",
        sa.Column("browser", sa.Text, primary_key=True),
        sa.Column("link", sa.Integer, sa.ForeignKey("links.id"), primary_key=True, index=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        _game(),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("link", sa.Integer),
        sa.Column("key", sa.Text),
        sa.Column("actor", sa.Text, nullable=False),
        sa.Column("command", sa.Text, nullable=False),
        sa.Column("mark", sa.LargeBinary, nullable=False),
        sa.Column("at", sa.Float, nullable=False),
    )
    op.create_index("ix_journal_key", "journal", ["game", "link", "key"], unique=True)
    op.create_table(
        "entries",
        _game(),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("parent", sa.Integer, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("changes", sa.Text, nullable=False),
    )
    op.create_index("ix_entries_version", "entries", ["game", "version", "id"])
    op.create_table(
        "snapshots",
        _game(),
        sa.Column("entry", sa.Integer, primary_key=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "lines",
        _game(),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("place", sa.Integer, primary_key=True),
        sa.Column("entry", sa.Integer),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("fact", sa.Text, nullable=False),
        sa.Column("only", sa.Text),
        sa.Column("kind", sa.Text, nullable=False),
    )
    op.create_index(
        "ix_lines_kind", "lines", ["game", "kind", "version", "undone", "entry", "only"]
    )
    op.create_table(
        "annotations",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("game", sa.Text, sa.ForeignKey("games.id"), nullable=False, index=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("seat", sa.Text),
        sa.Column("author", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
        sa.Column("inside", sa.Boolean, nullable=False),
        sqlite_autoincrement=True,
    )
