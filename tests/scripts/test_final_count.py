"""The browser's final count against the Python's."""

import random

from companion.rules.fleur.rulebook import LIKES, TALLIES, Tallies
from companion.rules.fleur.table import FleurSetup, FleurTable, Seat
from companion.rules.seating import Player, Seating
from companion.web.fleur.final_count import NUMBERS
from tests.support.games import NAMES
from tests.support.node import answer


def random_table(chance):
    """Small figures, so that many counts tie."""
    count, most = chance.randint(2, 6), chance.choice([1, 2, 8, 999])
    players = tuple(Player(name, likes=chance.choice([None, *LIKES])) for name in NAMES[:count])
    seats = tuple(Seat(Tallies(*(chance.randint(0, most) for _ in TALLIES))) for _ in players)
    order = tuple(chance.sample(range(count), chance.randint(2, min(count, 4))))
    return FleurTable(FleurSetup(players), seats, ending="finish", seating=Seating(order, order[0]))


def test_the_script_and_the_python_agree_on_5000_counts():
    chance = random.Random(13)
    tables = [random_table(chance) for _ in range(5000)]
    counts = [
        [
            {"name": player.name, "likes": LIKES.get(player.likes), "away": at in table.away, **seat.tallies._asdict()}
            for at, (player, seat) in enumerate(zip(table.setup.players, table.seats, strict=True))
        ]
        for table in tables
    ]
    theirs = answer("final_count", {"numbers": NUMBERS, "counts": counts})
    for table, count in zip(tables, theirs, strict=True):
        count["lines"] = [[(line["points"], line["text"]) for line in own] for own in count["lines"]]
        assert count == {
            "lines": [[(line.points, line.text) for line in own.lines] for own in table.scores],
            "totals": list(table.totals),
            "places": list(table.places),
            "ties": table.tiebreaks,
            "verdict": table.verdict,
        }
    assert sum(len(table.winners) > 1 for table in tables) > 100
    assert sum("Friends decide:" in "".join(table.tiebreaks) for table in tables) > 100
