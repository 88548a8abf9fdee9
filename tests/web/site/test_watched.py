from tests.support import games
from tests.support.games import fleur


def test_home_offers_a_watched_game_again_without_its_playing_link(visitor, other):
    game = visitor.sit_down(fleur()).game
    watched = other.open(game["watch_url"]).url
    assert game["id"] not in other.open("/").response.text + other.open("/past").response.text
    assert other.open("/").tap("Watch").url == watched


def test_not_once_it_is_over_or_erased_or_beside_the_same_game_to_resume(visitor, other, app):
    other.open(visitor.sit_down(games.TRACKED).game["watch_url"])
    other.open(visitor.sit_down(fleur()).game["watch_url"])
    assert visitor.open(visitor.game["watch_url"]).open("/").all(".entry em") == ["Resume"]
    app.extensions["companion"].library.erase(visitor.game["id"])
    assert (other.open("/").status, other.all(".entry")) == (200, [])


def test_a_damaged_cookie_is_ignored(visitor):
    visitor.client.set_cookie("companion-watched", "<b>..%00")
    assert (visitor.open("/").status, visitor.all(".entry")) == (200, [])
