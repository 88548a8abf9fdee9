"""A script written against the first release: its imports, argument names and unpacking all keep working."""

import json

from companion.formats.deckfile import parse_deck, standard_deck, standard_text
from companion.formats.fields import Value
from companion.formats.gamefile import game_text, parse_game, read_game
from companion.formats.scores import write_hand, write_score
from companion.formats.states import write_state
from companion.formats.typed import parse_hand, parse_line
from companion.lab.history import history
from companion.lab.odds import odds
from companion.lab.simulation import simulate
from companion.lab.strength import strongest_first, verdict
from companion.play.outcome import settled, status
from companion.play.record import Tap, record
from companion.rules.fleur.final import final_scores
from companion.rules.fleur.moves import Coin
from companion.rules.fleur.rulebook import Tallies
from companion.rules.fleur.table import FleurSetup
from companion.rules.replay import replay
from companion.rules.scoring import Line
from companion.rules.sheaf.deck import Reading
from companion.rules.sheaf.hand import score_hand
from companion.rules.sheaf.rows import FLOWER_POINT, rows_of
from companion.rules.table import Player
from tests.support import games

PLAYERS = (Player("Poppy", "nut"), Player("Ronan", "berry"))


def test_reading_and_replaying_a_game():
    file = parse_game(data=json.dumps(games.TRACKED).encode(), default_deck=standard_deck())
    again = read_game(raw=json.loads(game_text(file=file)), default_deck=standard_deck()).replay
    assert write_state(game=again)["winners"] == [1]
    assert history(finished=[again]).records["La Petite Fleur"]["ronan"].scores == [15]
    tallies, helpers, _ = replay(start=FleurSetup(PLAYERS), entries=[Coin(player=0)]).table.seats[0]
    assert (tallies.coins, helpers) == (4, 2)


def test_scoring():
    score = final_scores(players=PLAYERS, tallies=[Tallies(friendship=9), Tallies()])[0]
    assert (score.lines[0], write_score(score=score)["total"]) == (Line(9, "Friendship on the track"), 13)
    deck = parse_deck(data=standard_text().encode())
    name, cards = parse_line(line="Iris: ivy, rose", deck=deck)
    hand = score_hand(deck=deck, cards=cards, reading=Reading())
    assert (name, write_hand(score=hand)["total"]) == ("Iris", 2 * FLOWER_POINT)
    assert [(flower.id, worth) for flower, worth, _ in hand.missed] == [("rose", 2), ("ivy", 3)]
    assert rows_of(deck).total(rows_of(deck).pack(parse_hand(text=games.BEST, deck=deck)), Reading()) == 29


def test_odds_and_simulation():
    assert odds(deck=standard_deck(), reading=Reading()).best.total == 29
    assert simulate(deck=standard_deck(), reading=Reading(), games=5, players=2, seed=1).games == 5
    run = simulate(standard_deck(), Reading(), 50, 2, 1)
    assert verdict(flower=strongest_first(figures=run.dealt)[0], runs=[run]).startswith("A hand that is dealt")


def test_recording(library):
    game = library.create(file=read_game(games.fleur(), standard_deck()))
    game = record(library=library, game=game, tap=Tap(entry=Value(games.END, "Entry"), version=0, key="a"))
    assert (settled(game=game), status(game=game)) == (False, "Round 2")
