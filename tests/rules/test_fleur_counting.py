import pytest

from companion.rules.fleur.counting import AlreadyPlayed, catch_up, confirmed, final_count, known_figures, recount
from companion.rules.fleur.moves import Adjust, Coin
from companion.rules.log import Undo
from companion.rules.moves import MAX_BATCH, Batch
from tests.support.games import END, TRACKED, coin, counted, fleur, played


def caught_up(file, figures, *where):
    game = played(file)
    return game.plus([Batch(tuple(catch_up(game.table, figures, *where)))])


def test_a_recount_sets_only_what_differs():
    table = played(fleur()).table
    assert recount(table, 1, {"coins": 2, "cards": 4}) == Adjust(1, (("cards", 4),))
    assert recount(table, 1, {"coins": 2}) is None


def test_catching_up_reaches_the_round_and_turn_without_a_flag():
    game = caught_up(fleur(coin(0), seats=4), [{"friendship": 11}, {}, {}, {"coins": 7}], 21, 2, 1)
    table = game.table
    assert (table.round, table.next, table.seats[2].helpers, table.over, game.flags) == (21, 2, 1, False, ())
    assert len(game.log.entries[-1].parts) <= MAX_BATCH


def test_catching_up_takes_back_a_wrong_ten_before_it_closes_the_round():
    game = caught_up(fleur(counted(0, friendship=10)), [{"friendship": 8}, {}], 2, 0, None)
    assert (game.table.round, game.table.next, game.flags) == (2, 0, ())


@pytest.mark.parametrize("where", [(1, 0, None), (2, 1, 3)])
def test_catching_up_cannot_go_back(where):
    with pytest.raises(AlreadyPlayed):
        catch_up(played(fleur(END, coin(1))).table, [{}, {}], *where)


def test_agreeing_with_the_tracked_figures_confirms_them_and_changes_nothing():
    game = played(TRACKED)
    after = game.plus([final_count(game, known_figures(game))])
    assert (confirmed(game), confirmed(after), after.table.totals) == (False, True, (14, 15))
    assert confirmed(after.plus([Adjust(0, (("coins", 1),))]))
    assert not confirmed(after.plus([Undo()]))
    assert not confirmed(after.plus([Coin(0)]))


def test_stopping_in_mid_round_skips_the_rest_and_finishes():
    game = played(fleur(coin(0)))
    after = game.plus([final_count(game, [{"friendship": 10}, {"friendship": 4}])])
    assert (confirmed(after), after.flags, after.table.winners) == (True, (), (0,))


def test_only_tracked_or_counted_figures_are_known():
    assert known_figures(played(fleur(counted(1, coins=2), mode="track"))) == [
        {"friendship": 0},
        {"friendship": 0, "coins": 2},
    ]
