import pytest

from companion.formats.deckfile import standard_deck
from companion.formats.gamefile import read_game
from companion.play.library import Library
from tests.support.games import END, batch, fleur


@pytest.fixture
def small(library, monkeypatch):
    """Room for three empty games."""
    monkeypatch.setattr("companion.play.library._CAPACITY", 90)
    return Library(library.database)


def create(library, *entries):
    return library.create(read_game(fleur(*entries), standard_deck()))


def test_the_game_used_longest_ago_is_dropped_and_read_again_whole(small):
    first, second, third = (create(small) for _ in range(3))
    small.find(first.id)
    create(small)
    assert small.find(first.id) is first
    assert small.find(third.id) is third
    again = small.find(second.id)
    assert (again is second, again == second) == (False, True)


def test_a_long_game_takes_the_room_of_several_short_ones(small):
    short = [create(small) for _ in range(3)]
    long = create(small, batch(*[END] * 30))
    assert small.find(long.id) is long
    assert [small.find(game.id) is game for game in reversed(short)] == [True, False, False]
