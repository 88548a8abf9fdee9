import re
from xml.etree import ElementTree

import pytest

from companion.formats.deckfile import parse_deck, standard_deck, standard_text
from companion.lab.simulation import simulate
from companion.lab.strength import answer
from companion.rules.sheaf.deck import Reading
from companion.web.sheaf import odds_page
from tests.support import games
from tests.support.games import BEST, THISTLES
from tests.support.server import ROOT
from tests.support.visitor import Visitor


def test_seven_taps_without_javascript(visitor):
    visitor.open("/sheaf")
    for name in ("Poppy",) * 4 + ("Violet", "Primrose", "Cornflower"):
        visitor.tap(f"Add {name}")
    assert visitor.url == f"/sheaf?hand={games.POPPIES.replace(' ', ',')}&partial=any&repeat=once"
    assert visitor.all("#total") == ["24"]
    assert [bloom["data-card"] for bloom in visitor.page.select(".gathered ~ * .bloom")] == games.POPPIES.split()
    assert visitor.tap("Change a card").all(".gathered") == []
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
    assert "House rule: a flower's combos score again for each further set of cards." in visitor.all(".rulings")[0]
    assert "not one of the choices" in visitor.open("/sheaf?hand=rose&partial=odd").text


def test_the_rules_mark_our_rulings(visitor):
    assert any("seven Ivies" in ruling for ruling in visitor.open("/rules/sheaf").all(".ruling"))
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


def test_flowers_without_a_picture_get_the_plain_one_with_initials_of_their_own(make_app):
    added = "".join(f'[[flowers]]\nid = "{id}"\ncopies = 3\n' for id in ("thistle", "thrift", "sea-holly"))
    visitor = Visitor(make_app(deck=parse_deck(f"{standard_text()}\n{added}".encode())))
    assert visitor.open("/sheaf?hand=thistle,thrift,sea-holly").control("Add Thistle").use["href"].endswith("#f-plain")
    for place in ("#picker text", "#slots text", ".bloom text", ".made i"):
        assert [letters for letters in visitor.all(place) if letters] == ["Ti", "Tr", "SH"]


@pytest.mark.parametrize(
    ("hand", "ribbon"), [("7 ivy", 0), ("4 rose, 2 daisy, ivy", 1), (games.POPPIES, 2), (games.BEST, 3)]
)
def test_a_higher_score_earns_a_grander_ribbon_and_the_best_hand_a_cheer(visitor, hand, ribbon):
    assert visitor.open(f"/sheaf?hand={hand}").page.select_one(".ribbon")["href"].endswith(f"#ribbon-{ribbon}")
    assert len(visitor.all(".cheer:not([hidden])")) == (ribbon == 3)


def test_the_odds_page_simulates_once_and_gives_the_commands_answer(make_app, monkeypatch):
    monkeypatch.setattr(odds_page, "GAMES", 40)
    deck = parse_deck(standard_text().replace("points = 5", "points = 6").encode())
    runs = [simulate(each, Reading(), 40, 4, 1) for each in (deck, standard_deck())]
    visitor = Visitor(make_app(deck=deck))
    assert visitor.open("/rules/sheaf/odds").all("#strength h2 + p") == [" ".join(answer(runs, {"hawthorn"}))]
    monkeypatch.delattr(odds_page, "simulate")
    assert len(visitor.open("/rules/sheaf/odds").all("#strength td")) == 12


def test_the_odds_page_says_why_a_small_deck_cannot_be_simulated(make_app):
    visitor = Visitor(make_app(deck=parse_deck(b'flowers = [{ id = "oak", copies = 9 }]')))
    assert "4 players need 38 cards" in visitor.open("/rules/sheaf/odds").all("#strength p")[0]


def test_a_game_names_its_own_deck_shows_its_rules_and_keeps_it_for_a_rematch(visitor):
    table = visitor.sit_down(games.SHEAF_TABLE | {"deck": games.LOWERED_HAWTHORN}).url
    assert visitor.all("h1") == ["Result Revised deck"]
    assert "Revised deck" in visitor.tap("Print").all(".paper")[0]
    assert visitor.open(table).tap("Rules").all(".card:not(:has(~ .card)) .combos b") == ["0"]
    assert visitor.tap("Back").url == table
    assert visitor.tap("Rematch").tap("Use these cards", hand=games.BEST).all("#total") == ["24"]


def test_a_standard_game_stays_standard_on_a_server_with_a_revised_deck(make_app):
    visitor = Visitor(make_app(deck=parse_deck(games.LOWERED_HAWTHORN.encode())))
    table = visitor.sit_down(games.SHEAF_TABLE | {"deck": standard_text()}).url
    assert visitor.tap("Rules").all(".card:not(:has(~ .card)) .combos b") == ["+5"]
    assert visitor.open(table).tap("Rematch").tap("Use these cards", hand=games.BEST).all("#total") == ["29"]


def test_the_small_cards_are_cut_from_the_right_place_in_the_strip():
    places = re.findall(r"\.(f-[a-z]+) \{ --at: (\d+); \}", (ROOT / "static/css/5-sheaf.css").read_text())
    strip = ElementTree.parse(ROOT / "static/pictures.svg").findall("{*}g/{*}use")
    assert [(use.get("href"), at) for at, use in enumerate(strip)] == [
        *((f"#{name}", int(at)) for name, at in places),
        ("#f-plain", 12),
    ]


@pytest.mark.slow
def test_the_odds_pages_example_of_close_hands_is_true(visitor):
    lowered = parse_deck(standard_text().replace("points = 5", "points = 3").encode())
    decks = (standard_deck(), lowered)
    before, after = (simulate(deck, Reading(), 2000, 4, 1).decides[deck.by_id["ivy"]].value for deck in decks)
    assert f"Ivy goes from {before:.0%} to {after:.0%}" in visitor.open("/rules/sheaf").tap("Odds").text


def test_the_fold_is_a_table_of_swaps_and_waits_for_the_seventh_card(visitor):
    visitor.open("/sheaf?hand=2+rose,ivy,poppy,violet,cowslip,daisy")
    assert visitor.all("#advice tbody tr > *")[:6] == ["Foxglove", "Poppy", "20 +7", "Primrose", "Cowslip", "19 +6"]
    assert visitor.all("#advice p") == ["No other flower would help."]
    assert visitor.open(f"/sheaf?hand={BEST}").all("#advice > :not(summary)") == ["No single swap would score more."]
    assert visitor.open("/sheaf?hand=2+rose").page.select("#advice[hidden]")


@pytest.mark.parametrize("text", [standard_text(), THISTLES], ids=["standard", "revised"])
def test_every_card_of_the_served_deck_is_printed_with_its_combos(make_app, text):
    deck = parse_deck(text.encode())
    visitor = Visitor(make_app(deck=deck))
    for page in ("/rules/sheaf", "/new/sheaf"):
        cards = visitor.open(page).tap("Print the cards").page.select(".playing-card")
        assert [(card.h2.span.text, [points.text for points in card.select("li b")]) for card in cards] == [
            (flower.name, [f"+{milestone.points}" for milestone in flower.milestones])
            for flower in deck.flowers
            for _ in range(flower.copies)
        ]
    assert (len(cards), set(visitor.all("footer"))) in [(66, set()), (74, {"Thistle trial deck"})]
