from tests.support import games


def rows(visitor):
    return [
        [" ".join(cell.get_text().split()) for cell in row.select("th, td")] for row in visitor.page.select("tbody tr")
    ]


def test_each_round_shows_rolls_friends_and_closing_tallies(visitor):
    visitor.sit_down(games.TRACKED).tap("Print")
    assert rows(visitor)[:2] == [
        ["Round 1", "Poppy", "+3 cards", "", "Lamb", "2", "4", "2", "1", "0"],
        ["Ronan", "+2 Friendship", "3", "", "2", "0", "3", "0", "0"],
    ]
    assert len(visitor.page.select("figure > svg polyline")) == 2
    assert "Ronan wins with 15 points" in visitor.text


def test_one_round_prints_alone_in_mid_game(visitor):
    visitor.sit_down(games.CORRECTED).tap("Print").tap("Round 2").tap("List every move")
    assert (len(rows(visitor)), len(visitor.all("ol li"))) == (2, 7)
    assert "this game has 3 rounds" in visitor.open(visitor.url.replace("round=2", "round=9")).text


def test_a_sheaf_table_prints_every_hand_with_its_breakdown(visitor):
    visitor.sit_down(games.SHEAF_TABLE).tap("Print")
    assert visitor.all("h4") == ["Poppy: 24", "Ronan: 29", "Poppy: 24", "Ronan: 13"]
    assert "+4 4 Poppy (both pairs)" in visitor.text
