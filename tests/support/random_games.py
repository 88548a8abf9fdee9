"""Well-formed games of any legality."""

import json
import random

from companion.formats.deckfile import standard_deck
from companion.rules.fleur.rulebook import CARDS, EVENT_FACES, REWARDS, SYMBOLS, TALLIES
from tests.support import games

PILE = [flower.id for flower in standard_deck().flowers for _ in range(flower.copies)]


def _move(chance, game, seats):
    seat = chance.randrange(seats)
    if chance.random() < 0.15:
        return chance.choice([games.END, games.END, games.FINISH, games.BEGIN if game == "fleur" else games.END])
    if game == "sheaf":
        dealt = games.hand(seat, " ".join(chance.sample(PILE, 7)))
        return chance.choice(
            [dealt, dealt, dealt, games.sit_out(seat), games.move("draw", seat), games.move("swap", seat)]
        )
    tally = chance.choice(TALLIES)
    return chance.choice(
        [
            games.coin(seat),
            games.move("skip", seat),
            games.move("buy", seat, card=chance.choice(list(CARDS))),
            games.event(seat, chance.choice(list(EVENT_FACES))),
            games.move("trade", seat, drawn=chance.randrange(10)),
            games.invite(seat, {chance.choice(list(SYMBOLS)): chance.randint(1, 9)}, **{chance.choice(REWARDS): 3})
            | chance.choice([{}, {"name": f"Friend {chance.randrange(99)}"}]),
            games.counted(seat, **{tally: chance.choice([0, 9, 10, 999])}),
            games.added(seat, **{tally: chance.randint(-3, 3)}),
            games.gained(seat, "friend", friendship=chance.randint(1, 9)),
            games.gained(seat, "event", **{chance.choice(REWARDS): 2}),
        ]
    )


def _change_of_seats(chance, game, count):
    order = chance.sample(range(count), chance.randint(2, min(count, 4 if game == "fleur" else 8)))
    if count == 12 or chance.random() < 0.6:
        return games.seats(*order)
    order[chance.randrange(len(order))] = count
    return games.seats(*order, **{f"Guest {count}": "nut" if game == "fleur" else None})


def random_game(chance, kinds=("fleur", "sheaf")):
    game = chance.choice(kinds)
    seats = chance.randint(2, 4 if game == "fleur" else 8)
    entries, standing, undone = [], [], []

    def seats_so_far():
        return seats + sum("new" in entries[each - 1] for each in standing)

    def whole_move():
        moves = [_move(chance, game, seats_so_far()) for _ in range(chance.choice([1, 1, 1, 3]))]
        return games.batch(*moves) if len(moves) > 1 else moves[0]

    for number in range(1, chance.randint(1, 60)):
        targets = [each for each in standing if entries[each - 1]["type"] not in ("amend", "setup", "seats")]
        roll = chance.random()
        if roll < 0.1 and standing:
            entries.append(games.UNDO)
            undone.append(standing.pop())
        elif roll < 0.3 and undone:
            entries.append(games.REDO)
            standing.append(undone.pop())
        else:
            if roll > 0.9 and targets:
                entries.append(games.amend(chance.choice(targets), chance.choice([None, whole_move()])))
            elif 0.8 < roll < 0.88:
                entries.append(_change_of_seats(chance, game, seats_so_far()))
            else:
                entries.append({"type": "setup", "first": chance.randrange(seats)} if roll > 0.88 else whole_move())
            standing.append(number)
            undone.clear()
    if game == "sheaf":
        return games.sheaf(*entries, seats=seats, rulings={"repeat": chance.choice(["once", "sets"])})
    return games.fleur(*entries, seats=seats, mode=chance.choice(["helpers", "helpers", "track", "score"]))


def for_random_games(count=100, kinds=("fleur", "sheaf")):
    """Makes a test that checks one game file after another, and names the one that fails."""

    def as_test(check):
        def test():
            for seed in range(count):
                file = random_game(random.Random(seed), kinds)
                try:
                    check(file)
                except Exception as error:
                    error.add_note(f"Seed {seed}: {json.dumps(file)}")
                    raise

        return test

    return as_test
