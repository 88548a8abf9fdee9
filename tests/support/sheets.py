"""Score sheets for browser tests, made by the pad's own functions from a list of taps."""

from tests.support.games import BEST, LIKES, NAMES, POPPIES

THIRD = "ivy ivy ivy violet cowslip cowslip primrose"
END, FINISH = {"do": "end-round"}, {"do": "finish"}
KEEP = """async ([players, taps]) => {
  const from = (name) => import(new URL(name, document.querySelector("[src$='pad/page.js']").src));
  const [{ newSheet }, { tapped }, { keep }, { blankSheet }] = await Promise.all(
    ["sheet.js", "taps.js", "store.js", "setup.js"].map(from));
  const sheet = newSheet(blankSheet(), players);
  return keep(taps.reduce((sheet, fields) => tapped(sheet, { force: "1", ...fields }), sheet)).id;
}"""
STORED = """() => Object.entries(localStorage).filter(([name, text]) => name.startsWith("sheet:") && text)"""


def stored(page):
    """The text of each sheet on the page's phone, by its name in storage."""
    return dict(page.evaluate(STORED))


def kept(page, origin, game, taps=(), seats=3, names=NAMES):
    """Puts a sheet on the page's phone, and gives its address."""
    if f"/pad/{game}" not in page.url:
        page.goto(f"{origin}/pad/{game}/")
    players = [
        {"name": name} | ({"likes": LIKES[seat]} if game == "fleur" else {}) for seat, name in enumerate(names[:seats])
    ]
    return f"{origin}/pad/{game}/?sheet={page.evaluate(KEEP, [players, list(taps)])}"


def hand(round, player, cards):
    return {"do": "hand", "round": round, "player": player, "hand": cards.replace(" ", ",")}


def night(seats=3, rounds=2):
    hands = [POPPIES, BEST, THIRD, "rose rose daisy ivy foxglove columbine cowslip"]
    deals = [[hand(round + 1, seat, hands[(seat + round) % 4]) for seat in range(seats)] for round in range(rounds)]
    return [*[tap for deal in deals for tap in (*deal, END)][:-1], FINISH]


def add(seat, by, source=None, tally="friendship"):
    return {"do": ":".join(map(str, ["add", seat, tally, by, *([source] if source else [])]))}


def count(**figures):
    return {"do": "count"} | {name: str(figure) for name, figure in figures.items()}


def seven_rounds(seats=4):
    """Everyone rolls and invites in each round, and the first two tie for the win."""

    def round(number):
        rolls = [add(seat, 1, "event") if number % 3 == 0 else add(seat, 2, "event", "coins") for seat in range(seats)]
        return [*rolls, *(add(seat, 1, "friend") for seat in range(seats)), END]

    taps = [add(seats - 1, 1), *(tap for number in range(7) for tap in round(number))]
    return [*taps, count(coins_0=3, cards_1=2, matching_0=4, matching_1=5, friends_0=7, friends_1=6, friendship_3=9)]
