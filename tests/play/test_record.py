import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.fields import Value
from companion.formats.gamefile import read_game
from companion.formats.limits import TooLarge, UserError
from companion.play.library import Library, NotFound
from companion.play.record import KeyReused, Objected, Stale, Tap, record
from tests.support.games import END, UNDO, batch, coin, counted, fleur


@pytest.fixture
def game(library):
    return library.create(read_game(fleur(seats=3), standard_deck()))


@pytest.fixture
def send(library, game):
    def send(entry, version, key, force=False):
        return record(library, library.find(game.id), Tap(Value(entry, "Entry"), version, key, force)).version

    return send


def test_the_same_tap_twice_is_recorded_once(send):
    assert [send(coin(0), 0, "a"), send(coin(0), 0, "a"), send(UNDO, 1, "b"), send(UNDO, 1, "b")] == [1, 1, 2, 2]


def test_shape_then_key_then_version_then_objections(send):
    send(coin(0), 0, "a")
    with pytest.raises(UserError, match="no seat 9"):
        send(coin(9), 0, "a")
    with pytest.raises(KeyReused):
        send(coin(2), 0, "a")
    with pytest.raises(Stale, match="Poppy's Coin was just recorded on another phone"):
        send(coin(2), 0, "b", force=True)
    with pytest.raises(Objected, match="It is Ronan's turn"):
        send(coin(2), 1, "b")
    assert send(coin(2), 1, "b", force=True) == 2


def test_everyone_may_count_their_own_at_once(send):
    assert [send(counted(seat, coins=5), 0, str(seat)) for seat in range(3)] == [1, 2, 3]
    for entry, version in (
        (counted(1, coins=6), 0),
        (END, 2),
        (batch(counted(0, coins=1)), 2),
        (counted(0, coins=1), 4),
    ):
        with pytest.raises(Stale):
            send(entry, version, "late")


def test_a_writer_that_loses_at_the_last_moment_is_stale(library, game, send):
    send(END, 0, "winner")
    with pytest.raises(Stale):
        record(library, game, Tap(Value(END, "Entry"), 0, "loser"))
    assert library.find(game.id).replay.table.round == 2


def test_another_worker_sees_every_move_and_an_erasure(library, game, send):
    second = Library(library.database)
    for version, entry in enumerate([coin(0), coin(1), UNDO]):
        second.find(game.id)
        send(entry, version, str(version))
    assert second.find(game.id) == library.find(game.id)
    library.erase(game.id)
    with pytest.raises(NotFound):
        second.find(game.id)


def test_a_game_made_again_under_its_id_is_not_mixed_with_the_old_one(library, game, send):
    send(coin(0), 0, "a")
    second = Library(library.database)
    second.erase(game.id)
    second.create(read_game(fleur(END, END), standard_deck()), id=game.id)
    assert library.find(game.id).replay.table.round == 3


def test_force_does_not_lift_the_limit(library):
    full = library.create(read_game(fleur(*[batch(*[END] * 50)] * 40), standard_deck()))
    with pytest.raises(TooLarge):
        record(library, full, Tap(Value(coin(0), "Entry"), 40, "a", force=True))
    assert record(library, full, Tap(Value(counted(0, coins=1), "Entry"), 40, "a")).version == 41
