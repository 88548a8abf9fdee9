"""Each printout is one page, in type of at least 9 pt."""

import pytest

from tests.support import games
from tests.support.browser import printed
from tests.support.tour import AWKWARD_NAMES


def unnamed_friends(names):
    file = games.six_rounds(names)
    return file | {"entries": [{key: entry[key] for key in entry.keys() - {"name"}} for entry in file["entries"]]}


PRINTOUTS = {
    "fleur-game": (games.six_rounds, ""),
    "fleur-unnamed-friends": (unnamed_friends, ""),
    "fleur-round": (games.six_rounds, "?round=6"),
    "sheaf-night": (games.night, ""),
    "sheaf-round": (games.night, "?round=2"),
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
