"""A browser's own link, when a seat counts as taken, and the names of a game's players."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "browser_links",
        sa.Column("browser", sa.Text, primary_key=True),
        sa.Column("token", sa.Text, nullable=False, index=True, unique=True),
    )
    op.add_column("papers", sa.Column("copy_of", sa.Float))
    op.add_column("holders", sa.Column("status", sa.Text, nullable=False, server_default="seated"))
    op.add_column("games", sa.Column("players", sa.Text, nullable=False, server_default=""))
    op.execute(
        """UPDATE games SET players = coalesce((
            SELECT group_concat(holders.name, char(10))
            FROM holders JOIN links ON links.id = holders.link
            WHERE links.game = games.id AND holders.name != ''
        ), '')"""
    )
