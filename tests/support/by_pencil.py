"""Both games' scores worked from the rulebooks alone, sharing no code or data with the product."""

from collections import Counter

ROWS = {
    "rose": [("rose rose", 2)],
    "poppy": [("poppy poppy", 2), ("poppy " * 4, 2), ("poppy " * 4, 4)],
    "daisy": [("daisy rose", 2)],
    "ivy": [("ivy rose rose", 3)],
    "primrose": [("primrose", 1), ("primrose poppy", 2)],
    "violet": [("violet primrose poppy", 3)],
    "cornflower": [("cornflower violet", 2), ("poppy", 1), ("cornflower violet poppy", 3)],
    "foxglove": [("foxglove ivy", 2), ("ivy daisy", 2), ("foxglove ivy daisy", 3)],
    "cowslip": [("cowslip cowslip", 2), ("primrose", 1), ("cowslip cowslip primrose", 3)],
    "columbine": [("columbine daisy foxglove rose", 4)],
    "corncockle": [("corncockle cornflower poppy daisy", 4)],
    "hawthorn": [("hawthorn foxglove ivy rose rose", 5)],
}


def sheaf_score(cards, repeat):
    """With each met milestone scoring. In this deck, a row's last milestone needs its full set."""
    total = len(set(cards))
    for flower, row in ROWS.items():
        left = Counter(cards)
        while left[flower]:
            total += sum(points for needs, points in row if Counter(needs.split()) <= left)
            left = left - Counter(row[-1][0].split()) if repeat == "sets" else Counter()
    return total


def fleur_score(player, at_the_table):
    most = {tally: max(other[tally] for other in at_the_table) for tally in ("coins", "cards")}
    majorities = sum(player[tally] == most[tally] for tally in most) if player in at_the_table else 0
    return player["friendship"] + [0, 0, 1, 1, 3, 3, 7][min(player["matching"], 6)] + 2 * majorities
