"""Campaigns, their battles, their links, and the browsers that hold those."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _campaign() -> sa.Column[str]:
    return sa.Column("campaign", sa.Text, sa.ForeignKey("campaigns.id"), primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("receipt", sa.Text),
        sa.Column("saved_at", sa.Float, nullable=False),
    )
    op.create_table(
        "campaign_battles",
        _campaign(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("played_as", sa.Text, index=True, unique=True),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "campaign_links",
        _campaign(),
        sa.Column("role", sa.Text, primary_key=True),
        sa.Column("token", sa.Text, nullable=False, index=True, unique=True),
    )
    op.create_table(
        "campaign_holders",
        sa.Column("browser", sa.Text, primary_key=True),
        _campaign(),
        sa.Column("role", sa.Text, nullable=False),
    )
