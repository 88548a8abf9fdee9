"""Game files and entries for tests. Friends other than Lamb, and Trading rolls, are made up."""

from companion.formats.deckfile import standard_deck, standard_text
from companion.formats.gamefile import read_game
from companion.formats.states import write_state

NAMES = ["Poppy", "Ronan", "Iris", "Theo", "Wren", "Basil", "Fern", "Otto"]
LIKES = ["nut", "berry", "grass", "flower"]
END, FINISH, UNDO, REDO, BEGIN = ({"type": type} for type in ("end-round", "finish", "undo", "redo", "begin-round"))
LAMB = {"name": "Lamb", "symbols": {"grass": 3}, "reward": {"friendship": 2, "cards": 2}}
POPPIES = "poppy poppy poppy poppy violet primrose cornflower"
BEST = "rose rose daisy ivy foxglove columbine hawthorn"
LOWERED_HAWTHORN = standard_text().replace("rose = 2 }, points = 5", "rose = 2 }, points = 0")
# The standard deck and one more flower, which has as many combos as a flower can.
THISTLES = standard_text().replace('name = "Standard"', 'name = "Thistle trial"') + (
    '[[flowers]]\nid = "thistle"\nname = "Spear Thistle"\ncopies = 8\nmilestones = ['
    + ", ".join(f"{{ needs = {{ thistle = {min(count, 7)} }}, points = {count} }}" for count in range(1, 9))
    + "]\n"
)


def move(type, player, **details):
    return {"type": type, "player": player, **details}


def coin(player):
    return move("coin", player)


def event(player, face):
    return move("event", player, face=face)


def invite(player, symbols, **reward):
    return move("invite", player, symbols=symbols, reward=reward)


def counted(player, **tallies):
    return move("adjust", player, set=tallies)


def added(player, **tallies):
    return move("adjust", player, add=tallies)


def gained(player, source, **tallies):
    return added(player, **tallies) | {"source": source}


def hand(player, cards):
    return move("hand", player, cards=cards.split())


def sit_out(player):
    return move("sit-out", player)


def seats(*order, **new):
    """Newcomers are given as their names, each with what they like or None."""
    players = [{"name": name} | ({"likes": likes} if likes else {}) for name, likes in new.items()]
    return {"type": "seats", "order": list(order)} | ({"new": players} if new else {})


def amend(target, replacement):
    return {"type": "amend", "target": target, "with": replacement}


def batch(*moves):
    return {"type": "batch", "moves": list(moves)}


def fleur(*entries, seats=2, names=NAMES, **more):
    players = [{"name": name, "likes": likes} for name, likes in zip(names[:seats], LIKES, strict=False)]
    return {"format": 1, "game": "fleur", "players": players, "entries": list(entries), **more}


def sheaf(*entries, seats=2, names=NAMES, **more):
    players = [{"name": name} for name in names[:seats]]
    return {"format": 1, "game": "sheaf", "players": players, "entries": list(entries), **more}


def played(file):
    return read_game(file, standard_deck()).replay


def state(file):
    return write_state(played(file))


def flags(file):
    return [(flag["entry"], flag["code"]) for flag in state(file)["flags"]]


def totals(result):
    return [player["score"]["total"] for player in result["players"]]


def six_rounds(names=NAMES):
    """A full four-player game without a flag: every player rolls and invites in most rounds."""
    faces = ["cards-3", "friendship-1", "cards-2", "coins-3", "cards-3", "friendship-2"]
    friends = ["Hedgehog", "Robin", "Field Mouse", "Bumblebee"]
    entries = []
    for round in range(6):
        seats = [(round + step) % 4 for step in range(4)]
        entries += [event(seat, faces[round] if round in (0, 5) else faces[(round + seat) % 5]) for seat in seats]
        entries += [move("trade", seat, drawn=2 + seat % 2) if seat != round else coin(seat) for seat in seats]
        for seat in seats:
            symbols = {LIKES[(seat + round // 2) % 4]: 1}
            entries.append(invite(seat, symbols, friendship=1 + (round == 5)) | {"name": friends[(seat + round) % 4]})
        entries.append(END)
    return fleur(*entries, seats=4, names=names)


def five_seats(names=NAMES):
    """Seven full rounds and three corrections. The fourth player leaves after three, and the fifth takes over."""
    friends = ["Hedgehog", "Robin", "Field Mouse", "Bumblebee"]
    entries, order = [], [0, 1, 2, 3]
    for round in range(7):
        if round == 3:
            order = [0, 1, 2, 4]
            entries.append(seats(*order, **{names[4]: "flower"}))
        turns = played(fleur(*entries, seats=4, names=names, format=2)).table
        turns = turns.seating.starting_at(turns.first)
        entries += [event(seat, "friendship-1" if round in (2, 5) else "cards-3") for seat in turns]
        entries += [move("trade", seat, drawn=2 + seat % 2) for seat in turns]
        for seat in turns:
            reward = {"friendship": 1 + (round == 6) * (1 + seat % 3), "coins": seat % 2}
            entries.append(invite(seat, {LIKES[seat % 4]: 1}, **reward) | {"name": friends[(seat + round) % 4]})
        entries.append(END)
    corrections = [amend(number, entries[number - 1] | {"drawn": 4}) for number in (45, 46, 47)]
    return fleur(*entries, *corrections, seats=4, names=names, format=2)


RULEBOOK = fleur(
    counted(0, friendship=9, coins=5, cards=1, friends=3, matching=3),
    counted(1, friendship=10, coins=2, cards=2, friends=4, matching=4),
    FINISH,
)
TIEBREAK = fleur(
    counted(0, friendship=10, coins=4, cards=1, friends=3, matching=1),
    counted(1, friendship=9, coins=4, cards=1, friends=4, matching=2),
    FINISH,
)
_TWO_ROUNDS = [
    *(event(0, "cards-3"), move("buy", 1, card="wild"), move("invite", 0, **LAMB), event(1, "friendship-2")),
    *(coin(0), move("trade", 1, drawn=3), END),
    *(invite(1, {"berry": 2}, friendship=2, coins=1), invite(0, {"nut": 2}, friendship=2), event(1, "cards-2")),
    *(move("buy", 0, card="face-up"), invite(1, {"berry": 2, "wild": 1}, friendship=3), event(0, "friendship-1"), END),
]
TRACKED = fleur(
    *_TWO_ROUNDS,
    *(
        move("trade", 0, drawn=2),
        move("buy", 1, card="deck"),
        invite(0, {"nut": 1, "flower": 1}, friendship=2, coins=2),
    ),
    *(invite(1, {"grass": 1}, friendship=1), event(0, "friendship-2"), event(1, "friendship-2"), END),
)
CORRECTED = fleur(*_TWO_ROUNDS, amend(1, event(0, "coins-3")), coin(0), UNDO)
SHEAF_TABLE = sheaf(
    *(move("draw", 0), move("swap", 1), hand(0, POPPIES), hand(1, BEST), END),
    hand(0, "rose rose daisy ivy foxglove columbine cowslip"),
    hand(1, "cornflower poppy cowslip primrose foxglove ivy ivy"),
    FINISH,
)
QUICK = fleur(
    *(gained(0, "event", friendship=2), gained(1, "friend", friendship=4), gained(1, "event", coins=3), END),
    *(gained(1, "event", friendship=1), gained(0, "friend", friendship=3), added(0, friendship=1)),
    *(gained(1, "friend", friendship=5), END),
    batch(counted(0, coins=5, cards=1, matching=2), counted(1, coins=3, cards=2, matching=4)),
    mode="track",
    format=3,
)
# Ronan's late 2 makes a tie on 14. His one Garden Friend was counted, and Poppy's two were not.
UNCOUNTED_TIE = fleur(
    *(gained(0, "friend", friendship=5), gained(0, "friend", friendship=5), gained(1, "friend", friendship=8), END),
    batch(counted(0, coins=1, cards=1, matching=0), counted(1, coins=1, cards=1, matching=0, friends=1)),
    added(1, friendship=2),
    mode="track",
    format=3,
)
# Iris leaves in round 1, and Gran joins in round 2.
COMING_AND_GOING = fleur(
    *(coin(0), coin(1), event(2, "cards-3"), coin(0), move("buy", 1, card="face-up"), seats(0, 1), coin(0), coin(1)),
    *(END, coin(1), seats(0, 1, 3, Gran="flower"), coin(0), coin(1), coin(0), coin(1), coin(0), END),
    seats=3,
    format=2,
)


def night(names=NAMES, seats=5, rounds=3):
    """Hands as high as those at the end of a real game, so with as many lines."""
    high = [
        POPPIES,
        BEST,
        "rose rose daisy ivy foxglove columbine cowslip",
        "cornflower violet poppy primrose poppy cowslip corncockle",
        "rose rose ivy foxglove hawthorn daisy primrose",
    ]
    deals = [[hand(seat, high[(seat + round) % 5]) for seat in range(seats)] for round in range(rounds)]
    return sheaf(*[entry for deal in deals for entry in (*deal, END)][:-1], FINISH, seats=seats, names=names)


def corrected_night(names=NAMES):
    """Three of round 2's hands were entered wrongly at first."""
    file = night(names)
    entries = file["entries"]
    slips = {number: hand(entries[number - 1]["player"], "ivy " * 7) for number in (7, 8, 9)}
    mended = [amend(number, entries[number - 1]) for number in slips]
    return file | {"entries": [*(slips.get(at, entry) for at, entry in enumerate(entries, 1)), *mended]}


def quick_rounds(names=NAMES, seats=4):
    """Two rounds of quick tracking, of which the second is in play."""
    rolls = [gained(seat, "event", **{"coins" if seat % 2 else "friendship": 2}) for seat in range(seats)]
    friends = [gained(seat, "friend", friendship=3) for seat in range(seats - 1)]
    return fleur(*rolls, *friends, added(0, friendship=-1), END, *rolls[1:], seats=seats, names=names, mode="track")
