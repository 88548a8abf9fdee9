import json

import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.fields import Value
from companion.formats.gamefile import read_game
from companion.formats.limits import Refusal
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


def test_a_damaged_backup_stores_nothing(source, library):
    with pytest.raises(Refusal, match="Game 2: Entry 1, type"):
        restore(library.database, saved(source).replace(b'"draw"', b'"drew"'))
    assert games.newest(library.database) == []
