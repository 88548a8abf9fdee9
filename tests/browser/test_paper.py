"""Each printout is one page, in type of at least 9 pt."""

import re
from statistics import median
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.support import games
from tests.support.browser import printed, tap
from tests.support.server import SITE, static_host
from tests.support.sheets import kept, night, seven_rounds
from tests.support.tour import AWKWARD_NAMES, FIGURES, tour


def unnamed_friends(names):
    file = games.six_rounds(names)
    return file | {"entries": [{key: entry[key] for key in entry.keys() - {"name"}} for entry in file["entries"]]}


def five_in_one_round(names):
    """The fourth player places a Helper in round 4 before leaving it to the fifth."""
    file = games.five_seats(names)
    entries = file["entries"]
    return file | {"entries": [*entries[:39], games.coin(3), *entries[39:-3], *corrections(entries, (46, 47, 48))]}


def corrections(entries, numbers):
    return [games.amend(number, entries[number - 2] | {"drawn": 4}) for number in numbers]


def tied_after_six_rounds(names):
    figures = {"friendship": 10, "coins": 1, "cards": 1, "matching": 4}
    count = games.batch(*(games.counted(seat, friends=seat + 2, **figures) for seat in range(4)))
    file = games.six_rounds(names)
    return file | {"entries": [*file["entries"], count]}


def shared_by_five(names):
    deal = [games.hand(seat, games.POPPIES) for seat in range(5)]
    return games.sheaf(*[*deal, games.END] * 3, *deal, games.FINISH, seats=5, names=names)


PRINTOUTS = {
    "fleur-tie": (tied_after_six_rounds, ""),
    "sheaf-shared-win": (shared_by_five, ""),
    "fleur-game": (games.six_rounds, ""),
    "fleur-unnamed-friends": (unnamed_friends, ""),
    "fleur-round": (games.six_rounds, "?round=6"),
    "fleur-five-seats": (games.five_seats, ""),
    "fleur-five-seats-round": (five_in_one_round, "?round=4"),
    "sheaf-night": (games.corrected_night, ""),
    "sheaf-four-rounds": (lambda names: games.night(names, rounds=4), ""),
    "sheaf-round": (games.corrected_night, "?round=2"),
}


def one_page_in_nine_points(page):
    for paper in ("A4", "Letter"):
        (sheet,) = printed(page, paper)
        sizes = []
        text = sheet.extract_text(
            visitor_text=lambda text, cm, tm, _, size, sizes=sizes: (
                text.strip() and sizes.append(size * abs(cm[0] * tm[0]))
            )
        )
        assert min(sizes) >= 8.99
    return text


@pytest.mark.parametrize("names", [games.NAMES, AWKWARD_NAMES], ids=["plain", "awkward"])
@pytest.mark.parametrize("printout", PRINTOUTS)
def test_a_game_or_a_round(server, phone, printout, names):
    file, choice = PRINTOUTS[printout]
    text = one_page_in_nine_points(phone(f"{server.create(file(names))['url']}/print{choice}", color_scheme="dark"))
    assert "".join(names[0].split()) in "".join(text.split())


@pytest.mark.parametrize(("game", "holds"), [("fleur", "Character bonus"), ("sheaf", "Hawthorn")])
def test_a_blank_sheet(server, phone, game, holds):
    assert holds in one_page_in_nine_points(phone(f"{server.url}/print/{game}"))


@pytest.mark.parametrize("hand", [games.BEST, "cornflower violet poppy poppy primrose cowslip cowslip"])
def test_one_hand_with_its_players_name(server, phone, hand):
    game = server.create(games.sheaf(games.hand(0, hand), names=AWKWARD_NAMES))
    text = one_page_in_nine_points(phone(f"{game['url']}?player=0"))
    assert ("Maximiliana" in text, "with a" in text, game["id"] in text) == (True, True, False)


@pytest.mark.parametrize(
    ("file", "choice"),
    [(games.RULEBOOK, ""), (games.TRACKED, ""), (games.TRACKED, "?round=2"), (games.SHEAF_TABLE, "")],
)
def test_a_small_game_fills_its_page_with_larger_type(server, phone, file, choice):
    page = phone(f"{server.create(file)['url']}/print{choice}")
    one_page_in_nine_points(page)
    lines = []
    printed(page, "Letter")[0].extract_text(
        visitor_text=lambda text, cm, tm, _, size: (
            text.strip() and lines.append((size * abs(cm[0] * tm[0]), tm[5] * cm[3] + cm[5]))
        )
    )
    sizes, heights = zip(*lines, strict=True)
    assert median(sizes) > 10.5
    assert min(heights) < 792 / 5


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_no_page_prints_a_secret_link(server, phone, scripts):
    page, leaks = phone(java_script_enabled=scripts), []
    pages = tour(server, games.NAMES)
    # Without scripts one rule of the style sheet serves every page, so those with the most links will do.
    for name in pages if scripts else ("log", "share", "player", "home", "past", "host", "new-phone"):
        page.goto(server.url + pages[name])
        for sheet in printed(page):
            links = [str(note.get_object().get("/A")) for note in sheet.annotations or ()]
            leaks += [(name, each) for each in re.findall("[0-9a-f]{32}", " ".join([sheet.extract_text(), *links]))]
    assert leaks == []
    page.goto(server.url + pages["share"])
    page.emulate_media(media="print")
    expect(page.locator(".code:visible")).to_have_count(0)


def test_a_page_has_no_links_while_it_is_printed_and_has_them_back_afterwards(server, phone):
    page = phone(server.create(games.TRACKED)["url"] + "/log")
    links = page.locator("a[href]").count()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert (links > 20, page.locator("a[href]").count()) == (True, 0)
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    assert page.locator("a[href]").count() == links


CARD_FAULTS = """() => [...document.querySelectorAll(".playing-card")].filter((card) => {
  const [{ width, height }, inside] = [card.getBoundingClientRect(), card.firstElementChild];
  const isWrongSize = Math.abs(width / 96 * 25.4 - 60) > 0.5 || Math.abs(height / 96 * 25.4 - 82) > 0.5;
  const overflows = inside.scrollHeight > inside.clientHeight || inside.scrollWidth > inside.clientWidth;
  return isWrongSize || overflows || card.querySelector(".portrait").offsetHeight < 40;
}).map((card) => card.querySelector("h2").textContent)"""


@pytest.mark.parametrize(("deck", "counts"), [(None, [9] * 7 + [3, 0]), (games.THISTLES, [9] * 8 + [2, 0])])
def test_the_cards_print_nine_to_a_page_and_the_rules_last(phone, tmp_path, deck, counts):
    with static_host(tmp_path, deck) as host:
        page = phone(f"{host.url}{SITE}pad/sheaf/")
        tap(page, "First game?", "Print the cards")
        expect(page.locator("h1")).to_have_text("Sheaf cards")
        for paper in ("A4", "Letter"):
            texts = [sheet.extract_text() for sheet in printed(page, paper)]
            assert ([text.count("×") for text in texts], "Shuffle" in texts[-1]) == (counts, True)
        page.emulate_media(media="print")
        assert page.evaluate(CARD_FAULTS) == []


def test_every_round_takes_one_page_each_at_a_table_and_on_the_pad(server, phone):
    page = phone()
    for address, rounds in (
        (server.create(games.six_rounds(AWKWARD_NAMES))["url"] + "/print?", 6),
        (server.create(games.corrected_night(AWKWARD_NAMES))["url"] + "/print?", 3),
        (kept(page, server.url, "fleur", seven_rounds(), 4) + "&view=print&", 7),
        (kept(page, server.url, "sheaf", night(4), 4) + "&view=print&", 2),
    ):
        page.goto(f"{address}round=all")
        for paper in ("A4", "Letter"):
            titles = [re.search(r"round (\d)", sheet.extract_text())[1] for sheet in printed(page, paper)]
            assert titles == [str(number + 1) for number in range(rounds)], address


def test_score_a_finished_game_prints_one_page_with_its_title_and_date(server, phone):
    figures = {f"name_{seat}": name for seat, name in enumerate(AWKWARD_NAMES[:4])} | FIGURES | {"friendship_3": 1}
    page = phone(f"{server.url}/fleur?{urlencode(figures)}&played=2026-03-14")
    text = one_page_in_nine_points(page)
    assert ("La Petite Fleur" in text, "14 March 2026" in text, page.locator(".paper").count()) == (True, True, 0)


def test_a_long_night_fills_its_first_page_and_cuts_no_name_short(server, phone):
    names = ["Grandma Jo", "Grandma Rose", *games.NAMES[2:]]
    page = phone(server.create(games.night(names, seats=8, rounds=7))["url"] + "/print")
    assert "Round 4" in printed(page, "Letter")[0].extract_text()
    tap(page, "Round 2")
    expect(page.locator(".running bdi", has_text="Grandma")).to_have_count(2)
