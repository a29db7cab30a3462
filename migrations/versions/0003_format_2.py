"""Games move to format 2. No table changes, and `env.py` upgrades the games in them."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    """The revision alone brings about the backup, and keeps an older Starboard out."""
