import re
from xml.etree import ElementTree

from companion.formats.deckfile import parse_deck, standard_text
from tests.support import games
from tests.support.server import ROOT
from tests.support.visitor import Visitor


def test_seven_taps_without_javascript(visitor):
    visitor.open("/sheaf")
    for name in ("Poppy",) * 4 + ("Violet", "Primrose", "Cornflower"):
        visitor.tap(f"Add {name}")
    assert visitor.url == f"/sheaf?hand={games.POPPIES.replace(' ', ',')}&partial=any&repeat=once"
    assert visitor.all("#total") == ["24"]
    assert "freshly dealt hands" in visitor.text
    visitor.tap("Add Rose")
    assert visitor.all("#message, #total") == ["24", "A hand holds 7 cards, and that makes 8."]
    assert visitor.tap("Remove Cornflower").all("#total") == ["17"]
    assert visitor.tap("Clear").all("#total") == ["0"]
    assert visitor.tap("Undo clear").all("#total") == ["17"]


def test_a_typing_mistake_keeps_the_text_and_the_hand_before_it(visitor):
    visitor.open("/sheaf?hand=2+rose").tap("Score it", hand="3 <b>hawthorn")
    assert (visitor.status, visitor.page.find(id="hand")["value"], visitor.all("#total")) == (
        400,
        "3 <b>hawthorn",
        ["3"],
    )
    assert "is not a flower" in visitor.all("#hand-error")[0]


def test_rulings_are_chosen_and_named(visitor):
    visitor.open("/sheaf?hand=6+poppy,primrose").tap("Use these rulings", repeat="sets")
    assert visitor.all("#total") == ["15"]
    assert "If a row scores once, this hand scores 13." in visitor.text
    assert "not one of the choices" in visitor.open("/sheaf?hand=rose&partial=odd").text


def test_the_rules_mark_our_rulings(visitor):
    assert any("7 Ivy" in ruling for ruling in visitor.open("/rules/sheaf").all(".ruling"))
    assert any("tie for most at zero" in ruling for ruling in visitor.open("/rules/fleur").all(".ruling"))
    assert "778,789,440" in visitor.open("/rules/sheaf/odds").text


def test_a_revised_deck_is_served_and_its_games_keep_it(make_app, visitor):
    revised = Visitor(make_app(deck=parse_deck(games.LOWERED_HAWTHORN.encode())))
    assert revised.open(f"/sheaf?hand={games.BEST}").all("#total") == ["24"]
    assert "plays the Revised deck" in revised.open("/rules/sheaf").text
    best = revised.open("/rules/sheaf/odds").all("h3")[::2]
    assert (best[0].startswith("29"), best[1]) == (False, "29 points, by 1 hand")
    revised.open("/new/sheaf").tap("Start", name_0="Poppy", name_1="Ronan")
    for cards in (games.BEST, "7 poppies"):
        revised.tap("Use these cards", hand=cards).tap("Next" if cards == games.BEST else "Save")
    assert [player["total"] for player in revised.tap("Finish").state["players"]] == [24, 9]
    export = revised.client.get(f"{revised.api}/export").json
    assert visitor.sit_down(export).state == revised.state


def test_a_flower_without_a_picture_gets_the_plain_one(make_app):
    deck = parse_deck(f'{standard_text()}\n[[flowers]]\nid = "thistle"\ncopies = 2\n'.encode())
    assert Visitor(make_app(deck=deck)).open("/sheaf").control("Add Thistle").use["href"].endswith("#f-plain")


def test_a_game_names_its_own_deck_shows_its_rules_and_keeps_it_for_a_rematch(visitor):
    table = visitor.sit_down(games.SHEAF_TABLE | {"deck": games.LOWERED_HAWTHORN}).url
    assert visitor.all("h1") == ["Result Revised deck"]
    assert "Revised deck" in visitor.tap("Print").all(".paper")[0]
    assert visitor.open(table).tap("Rules").all(".card:last-of-type .combos b") == ["0"]
    assert visitor.tap("Back").url == table
    assert visitor.tap("Rematch").tap("Use these cards", hand=games.BEST).all("#total") == ["24"]


def test_a_standard_game_stays_standard_on_a_server_with_a_revised_deck(make_app):
    visitor = Visitor(make_app(deck=parse_deck(games.LOWERED_HAWTHORN.encode())))
    table = visitor.sit_down(games.SHEAF_TABLE | {"deck": standard_text()}).url
    assert visitor.tap("Rules").all(".card:last-of-type .combos b") == ["+5"]
    assert visitor.open(table).tap("Rematch").tap("Use these cards", hand=games.BEST).all("#total") == ["29"]


def test_the_small_cards_are_cut_from_the_right_place_in_the_strip():
    places = re.findall(r"\.(f-[a-z]+) \{ --at: (\d+); \}", (ROOT / "static/css/5-sheaf.css").read_text())
    strip = ElementTree.parse(ROOT / "static/pictures.svg").findall("{*}g/{*}use")
    assert [(use.get("href"), at) for at, use in enumerate(strip)] == [
        *((f"#{name}", int(at)) for name, at in places),
        ("#f-plain", 12),
    ]
