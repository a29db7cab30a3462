"""Run by `app.storage.migrating`, which hands over a connection inside a transaction."""

from alembic import context

from app.storage.upgrading import upgrade_games

connection = context.config.attributes["connection"]
context.configure(connection=connection, render_as_batch=True)
context.run_migrations()
upgrade_games(connection)  # Last, since it knows only today's tables.
