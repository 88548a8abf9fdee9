import json

import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.fields import Value
from companion.formats.gamefile import read_game
from companion.formats.limits import UserError
from companion.play import friends
from companion.play.backup import Restored, backup, restore
from companion.play.library import Library
from companion.play.record import Tap, record
from companion.rules.fleur.rulebook import LAMB
from companion.store import games, tokens
from companion.store.database import Database
from tests.support.games import END, SHEAF_TABLE, coin, fleur

BROWSER = "b" * 32


@pytest.fixture
def source(tmp_path):
    library = Library(Database(f"sqlite:///{tmp_path}/source.db"))
    for id, file in (("1" * 32, fleur()), ("2" * 32, SHEAF_TABLE)):
        library.create(read_game(file, standard_deck()), BROWSER, id)
    play(library, coin(0))
    friends.remember(library.database, BROWSER, LAMB._replace(name="Ewe"))
    tokens.host_token(library.database)
    yield library
    library.database.close()


def play(library, entry):
    game = library.find("1" * 32)
    record(library, game, Tap(Value(entry, "Entry"), game.version, f"key-{game.version}", force=True))


def saved(library):
    return json.dumps(backup(library.database)).encode()


def test_a_sqlite_backup_restores_whole_and_only_once(source, library):
    assert restore(library.database, saved(source)) == Restored(added=2)
    assert restore(library.database, saved(source)) == Restored(unchanged=2)
    assert saved(library) == saved(source)
    assert tokens.host_token(library.database) == tokens.host_token(source.database)


def test_a_log_that_fell_behind_is_extended_and_one_that_differs_is_skipped(source, library):
    restore(library.database, saved(source))
    library.find("1" * 32)
    play(source, coin(1))
    assert restore(library.database, saved(source)) == Restored(extended=1, unchanged=1)
    play(source, coin(0))
    play(library, END)
    assert restore(library.database, saved(source)) == Restored(unchanged=1, differing=["1" * 32])
    assert library.find("1" * 32).replay.table.round == 2


def test_both_hosts_links_work_after_a_restore(source, library):
    own = tokens.host_token(library.database)
    restore(library.database, saved(source))
    assert set(tokens.host_tokens(library.database)) == {own, tokens.host_token(source.database)}


def test_a_damaged_game_in_a_backup_is_reported_and_the_rest_restored(source, library):
    report = restore(library.database, saved(source).replace(b'"draw"', b'"drew"'))
    assert [cause.partition(" is not")[0] for cause in report.damaged] == [
        f"Game {'2' * 32} (Poppy and Ronan): Entry 1, type: “drew”"
    ]
    assert (report.added, [head.id for head in games.newest(library.database)]) == (1, ["1" * 32])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data[:-40], "not valid JSON"),
        (lambda data: data.replace(b'"format": 4, "game": "sheaf"', b'"format": 5, "game": "sheaf"'), "Upgrade"),
    ],
)
def test_a_backup_that_is_cut_short_or_newer_stores_nothing(source, library, change, cause):
    with pytest.raises(UserError, match=cause):
        restore(library.database, change(saved(source)))
    assert games.newest(library.database) == []


@pytest.mark.parametrize("step", [1, -1], ids=["oldest first", "newest first"])
def test_a_later_backup_carries_the_end_of_every_earlier_hosts_link(source, library, step):
    with source.database.writing() as connection:
        tokens.merge_hosts(source.database, connection, ["a" * 32], [])
    backups = [backup(source.database)]
    tokens.revoke_hosts(source.database)
    new = tokens.host_token(source.database)
    backups.append(backup(source.database))
    for each in backups[::step]:
        restore(library.database, json.dumps(each).encode())
    assert (tokens.host_tokens(library.database), tokens.host_token(library.database)) == ([new], new)
    assert [(each["backup"], len(each["hosts"])) for each in backups] == [(2, 2), (2, 1)]
    assert "a" * 32 not in json.dumps(backups[1])
