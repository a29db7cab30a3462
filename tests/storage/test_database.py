import shutil
import subprocess
import sys
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from app.games.store import GameStore
from app.resources import MIGRATIONS
from app.storage.database import FILE_NAME, Database, StorageError
from app.storage.migrating import revisions
from app.storage.tables import metadata
from tests.faults import dump, read_only
from tests.support.random_play import Sitting

REBUILD = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    with op.batch_alter_table("games", recreate="always") as games:
        games.add_column(sa.Column("venue", sa.Text))
    {then}
"""


def with_a_later_migration(database, folder, then="pass"):
    with database.reading() as db:
        head = MigrationContext.configure(db).get_current_revision()
    shutil.copytree(MIGRATIONS, folder)
    (folder / "versions" / "next.py").write_text(REBUILD.format(head=head, then=then))
    return folder


def test_the_migrations_make_exactly_the_tables_that_the_code_uses(database):
    with database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []


def test_a_commit_waits_for_the_disk(tmp_path):
    with closing(Database(tmp_path)) as database, database.reading() as db:
        pragmas = ("journal_mode", "synchronous", "foreign_keys")
        assert [db.exec_driver_sql(f"PRAGMA {p}").scalar() for p in pragmas] == ["wal", 2, 1]


def test_a_migration_that_rebuilds_a_table_keeps_every_game_and_a_backup(store, database, tmp_path):
    sitting = Sitting(store).do("initiative")
    before = dump(database.path)
    with closing(
        Database(database.path.parent, with_a_later_migration(database, tmp_path / "m"))
    ) as new:
        assert GameStore(new).open(sitting.id) == sitting.game
    (backup,) = database.path.parent.glob("*.backup")
    assert dump(backup) == before != dump(database.path)
    with pytest.raises(StorageError, match="newer Starboard"):
        Database(database.path.parent)


@pytest.mark.parametrize(
    "fault", ["op.execute('SELECT nonsense')", "op.execute('DELETE FROM games')", "{}['a bug']"]
)
def test_a_migration_that_fails_leaves_the_file_as_it_was(store, database, tmp_path, fault):
    Sitting(store).do("initiative")
    before = dump(database.path)
    with pytest.raises(StorageError, match="so it is unchanged"):
        Database(database.path.parent, with_a_later_migration(database, tmp_path / "m", fault))
    (backup,) = database.path.parent.glob("*.backup")
    assert dump(database.path) == before == dump(backup)


def test_a_migration_that_dies_half_way_leaves_the_file_as_it_was(store, database, tmp_path):
    Sitting(store).do("initiative")
    before = dump(database.path)
    spill = "op.execute('PRAGMA cache_size = 1'); op.execute('DELETE FROM lines')"
    later = with_a_later_migration(database, tmp_path / "m", f"{spill}; __import__('os')._exit(9)")
    opening = "import sys, pathlib, app.storage.database as d"
    opening += "; d.Database(*map(pathlib.Path, sys.argv[1:]))"
    assert subprocess.call([sys.executable, "-c", opening, database.path.parent, later]) == 9
    assert dump(database.path) == before


def test_there_is_no_migration_without_its_backup(store, database, tmp_path):
    Sitting(store).do("initiative")
    before, later = dump(database.path), with_a_later_migration(database, tmp_path / "m")
    with read_only(database.path.parent), pytest.raises(StorageError, match="Cannot back"):
        Database(database.path.parent, later)
    assert dump(database.path) == before


def test_there_is_no_migration_under_a_running_server(database, tmp_path):
    before, later = dump(database.path), with_a_later_migration(database, tmp_path / "m")
    serving = Database(database.path.parent, serving=True)
    with closing(serving), pytest.raises(StorageError, match="already serving"):
        Database(database.path.parent, later)
    assert dump(database.path) == before


def test_each_migration_is_named_for_its_revision():
    scripts = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert revisions(MIGRATIONS) == [script.revision for script in scripts][::-1]


def test_a_file_that_is_no_database_is_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("My shopping list, which is quite long. " * 9)
    with pytest.raises(StorageError, match="database is damaged"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("My shopping list")


def test_a_folder_with_an_awkward_name(tmp_path):
    with closing(Database(tmp_path / "Sören’s 100% games #1")) as database:
        assert Sitting(GameStore(database)).do("initiative").game.version == 1
