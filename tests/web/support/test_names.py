import pytest

from companion.web.support.names import name_parts
from tests.support import games


@pytest.mark.parametrize(
    ("names", "parts"),
    [
        (["Grandma Rosalind", "Grandma Rosemary"], ("Grandma ", "", "Rosalind")),
        (["Christopher", "Christine"], ("", "Christ", "opher")),
        (["Grandma Rose", "Grandma Jo", "Rose"], ("", "Grandma ", "Rose")),
        (["Aunt Annabel", "Aunt Annabeth"], ("Aunt ", "Annabe", "l")),
        (["Rose", "Rosemary"], ("", "", "Rose")),
        (["Annabelle", "Anna"], ("", "", "Annabelle")),
        (["Mia", "Max"], ("", "", "Mia")),
    ],
)
def test_what_a_name_shares_is_given_up_before_what_is_its_own(names, parts):
    assert name_parts(names, names[0]) == parts


def test_a_parted_name_stays_text(visitor):
    names = ['<i>"Gran" A', '<i>"Gran" B']
    assert visitor.sit_down(games.fleur(names=names)).all("#tallies bdi") == names


def test_all_twelve_seats_have_their_own_pawn_whatever_their_initials(visitor):
    joining = games.seats(*range(4, 12), **dict.fromkeys(("Mo", "Meg", "Mel", "Mac")))
    names = ["Mia", "Max", "Mum", "May", "Mika", "Milo", "Mina", "Moss"]
    draws = [games.move("draw", seat) for seat in range(4)]
    visitor.sit_down(games.sheaf(*draws, joining, seats=8, names=names)).tap("Standings")
    assert len({path["d"] for path in visitor.page.select(".pawn path")}) == 12
