import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import insert, select

from companion.formats.limits import UserError
from companion.store import schema, tokens
from companion.store.database import Database


def test_the_migrations_build_the_schema_that_the_code_uses(library):
    with library.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_processes_that_start_together_migrate_once_and_share_a_secret(database_url):
    code = f"from companion.store import database as d, tokens; print(tokens.secret_key(d.Database({database_url!r})))"
    starts = [subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE) for _ in range(4)]
    keys = {process.communicate()[0] for process in starts}
    assert ([process.returncode for process in starts], len(keys)) == ([0] * 4, 1)


def test_a_database_from_a_newer_release_is_refused(library, database_url):
    with library.database.writing() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    newer = Database(database_url)
    with pytest.raises(UserError, match="newer Petal Companion"):
        newer.prepare()
    newer.close()


def test_a_failed_write_leaves_nothing(library):
    with pytest.raises(ZeroDivisionError), library.database.writing() as connection:
        connection.execute(insert(schema.secrets), {"name": "host", "value": "half"})
        raise ZeroDivisionError
    assert tokens.host_tokens(library.database) == []


def test_a_snapshot_does_not_see_or_block_later_writes(library):
    with library.database.snapshot() as connection:
        before = connection.execute(select(schema.secrets)).all()
        tokens.host_token(library.database)
        assert connection.execute(select(schema.secrets)).all() == before


def test_sqlite_syncs_every_commit_whatever_the_folder_is_called(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/100% fun?/companion.db")
    with database.reading() as connection:
        names = ("journal_mode", "synchronous", "fullfsync")
        pragmas = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]
    database.close()
    assert pragmas == ["wal", 2, 1]
    assert (tmp_path / "100% fun?" / "companion.db").exists()


def test_both_spellings_of_postgres_work(postgres_url):
    database = Database(postgres_url.replace("postgresql://", "postgres://"))
    assert tokens.TOKEN.fullmatch(tokens.secret_key(database))
    database.close()


@pytest.mark.parametrize("address", ["mysql://root:hunter2@127.0.0.1/games", "nonsense", "sqlite://"])
def test_another_kind_of_address_is_refused_without_echoing_it(address):
    with pytest.raises(UserError, match="DATABASE_URL must be") as refusal:
        Database(address)
    assert address not in str(refusal.value).replace("sqlite:///", "")


@pytest.mark.parametrize("earlier", [False, True], ids=["new", "from an earlier release"])
def test_the_database_and_its_side_files_are_private_in_a_folder_that_is_not(tmp_path, sqlite_url, earlier):
    with ExitStack() as stack:
        stack.callback(os.umask, os.umask(0o022))
        if earlier:
            (tmp_path / "companion.db.lock").touch()
            old = stack.enter_context(closing(sqlite3.connect(tmp_path / "companion.db")))
            old.executescript("PRAGMA journal_mode = WAL; CREATE TABLE kept (value)")
        tokens.host_token(stack.enter_context(closing(Database(sqlite_url))))
        modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.glob("companion.db*")}
    assert ({"companion.db", "companion.db-wal", "companion.db-shm"} <= set(modes), set(modes.values())) == (
        True,
        {0o600},
    )


def test_on_windows_the_main_file_is_whole_after_each_write(monkeypatch, tmp_path, sqlite_url):
    monkeypatch.setattr("companion.store.engines.sys", SimpleNamespace(platform="win32"))
    with closing(Database(sqlite_url)) as database:
        token = tokens.host_token(database)
        copy = shutil.copy(tmp_path / "companion.db", tmp_path / "copy.db")
    with closing(Database(f"sqlite:///{copy}")) as database:
        assert tokens.host_tokens(database) == [token]
