"""The tables as they are today. `migrations/` makes them, and a test holds the two together."""

import sqlalchemy as sa

metadata = sa.MetaData()


def _game() -> sa.Column[str]:
    return sa.Column("game", sa.Text, sa.ForeignKey("games.id"), primary_key=True)


games = sa.Table(
    "games",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("ruleset", sa.Text, nullable=False),
    sa.Column("scenario", sa.Text, nullable=False),
    sa.Column("format", sa.Integer, nullable=False),
    sa.Column("seed", sa.Text, nullable=False),
    # Names the tap that made the game, so that a double tap makes one.
    sa.Column("receipt", sa.Text, index=True),
    # These four repeat the journal's last row, for the list on the home page.
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("phase", sa.Text, nullable=False),
    sa.Column("finished", sa.Boolean, nullable=False),
    sa.Column("created_at", sa.Float, nullable=False),
    sa.Column("played_at", sa.Float, nullable=False),
    sa.Column("room", sa.Text, nullable=False),
    sa.Column("place", sa.Text, nullable=False),
    # What a search of past games looks through, so that it need open none of them.
    sa.Column("synopsis", sa.Text, nullable=False),
    sa.Column("notes", sa.Text, nullable=False),
    sa.Column("players", sa.Text, nullable=False, server_default=""),
)

links = sa.Table(
    "links",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("game", sa.Text, sa.ForeignKey("games.id"), nullable=False, index=True),
    sa.Column("token", sa.Text, nullable=False, index=True, unique=True),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("seat", sa.Text),
    sa.Column("code", sa.Text, index=True, unique=True),
)

# Which browsers have opened which links. A browser is the hash of its cookie.
holders = sa.Table(
    "holders",
    metadata,
    sa.Column("browser", sa.Text, primary_key=True),
    sa.Column("link", sa.Integer, sa.ForeignKey("links.id"), primary_key=True, index=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False, server_default="seated"),
)

browser_links = sa.Table(
    "browser_links",
    metadata,
    sa.Column("browser", sa.Text, primary_key=True),
    sa.Column("token", sa.Text, nullable=False, index=True, unique=True),
)

journal = sa.Table(
    "journal",
    metadata,
    _game(),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("link", sa.Integer),
    sa.Column("key", sa.Text),
    sa.Column("actor", sa.Text, nullable=False),
    sa.Column("command", sa.Text, nullable=False),
    sa.Column("mark", sa.LargeBinary, nullable=False),
    sa.Column("at", sa.Float, nullable=False),
    sa.Index("ix_journal_key", "game", "link", "key", unique=True),
)

entries = sa.Table(
    "entries",
    metadata,
    _game(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("parent", sa.Integer, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("action", sa.Text, nullable=False),
    sa.Column("changes", sa.Text, nullable=False),
    sa.Index("ix_entries_version", "game", "version", "id"),
)

snapshots = sa.Table(
    "snapshots",
    metadata,
    _game(),
    sa.Column("entry", sa.Integer, primary_key=True),
    sa.Column("state", sa.LargeBinary, nullable=False),
)

lines = sa.Table(
    "lines",
    metadata,
    _game(),
    sa.Column("version", sa.Integer, primary_key=True),
    sa.Column("place", sa.Integer, primary_key=True),
    sa.Column("entry", sa.Integer),
    sa.Column("undone", sa.Boolean, nullable=False),
    sa.Column("fact", sa.Text, nullable=False),
    # For a line that others are not told of at all: the sides that are, as ",one,two,".
    sa.Column("only", sa.Text),
    sa.Column("kind", sa.Text, nullable=False),
    # A replay finds its stops in this alone, without reading a fact.
    sa.Index("ix_lines_kind", "game", "kind", "version", "undone", "entry", "only"),
)

# Remarks on lines of the log. They are no part of the history, so undo leaves them alone.
annotations = sa.Table(
    "annotations",
    metadata,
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

# Each browser's designs, fleets and scenarios.
papers = sa.Table(
    "papers",
    metadata,
    sa.Column("browser", sa.Text, primary_key=True),
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("ruleset", sa.Text, nullable=False),
    sa.Column("kind", sa.Text, nullable=False),
    # The very JSON that an export gives, with its own version.
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("saved_at", sa.Float, nullable=False),
    # If it came from another browser: its `saved_at` there, which tells who has changed it since.
    sa.Column("copy_of", sa.Float),
)

campaigns = sa.Table(
    "campaigns",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    # All but its battles, which are large, and which a refit leaves alone.
    sa.Column("body", sa.Text, nullable=False),
    # Names the tap that imported it, until it is changed.
    sa.Column("receipt", sa.Text),
    sa.Column("saved_at", sa.Float, nullable=False),
)


def _campaign() -> sa.Column[str]:
    return sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True)


campaign_battles = sa.Table(
    "campaign_battles",
    metadata,
    _campaign(),
    sa.Column("number", sa.Integer, primary_key=True),
    # A game's id. It is no foreign key, since a battle outlives its game.
    sa.Column("played_as", sa.Text, index=True, unique=True),
    sa.Column("body", sa.Text, nullable=False),
)

# A role is "referee", "spectator", or "side:" and a side's id.
campaign_links = sa.Table(
    "campaign_links",
    metadata,
    _campaign(),
    sa.Column("role", sa.Text, primary_key=True),
    sa.Column("token", sa.Text, nullable=False, index=True, unique=True),
)

campaign_holders = sa.Table(
    "campaign_holders",
    metadata,
    sa.Column("browser", sa.Text, primary_key=True),
    _campaign(),
    sa.Column("role", sa.Text, nullable=False),
)
