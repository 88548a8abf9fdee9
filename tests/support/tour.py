"""Every kind of page, with games that fill it."""

from pathlib import Path
from urllib.parse import urlencode
from uuid import uuid4

from tests.support import games
from tests.support.games import BEST, END, POPPIES, coin, counted, fleur, hand, move, sheaf

LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
UNFOLD = "document.querySelectorAll('details:not(.panel)').forEach((fold) => (fold.open = true))"
FIGURES = {"friendship_0": 89, "matching_0": 6, "coins_1": 104, "friendship_2": 2, "friends_1": 3, "friends_2": 1}
AWKWARD_NAMES = [
    "Maximiliana Wolkenstein-Rodenegg the 3rd",
    "שרה כהן",
    "Zoë 🌼",
    "W" * 40,
    "محمد",
    "<b>Bo</b>",
    "Ång",
    "李",
]


class InProcess:
    """Stands in for the server of `tour`, using a visitor's test client."""

    url = "http://localhost"

    def __init__(self, visitor):
        self.visitor = visitor

    def create(self, file):
        self.visitor.sit_down(file)
        return self.visitor.game

    def record(self, game, *entries):
        self.visitor.open(f"/games/{game['id']}").meanwhile(*entries)

    def host_path(self):
        return "/host/none"


def tour(server, names):
    """Each page's name and path."""

    def path(file):
        return f"/games/{server.create(file)['id']}"

    whole = games.six_rounds(names)

    def up_to(count, *more):
        return whole | {"entries": [*whole["entries"][:count], *more]}

    uid = {"uid": uuid4().hex}
    finished = server.create(whole | uid)
    result, watch = f"/games/{finished['id']}", finished["watch_url"].removeprefix(server.url)
    waiting = server.create(up_to(77))
    server.record(waiting, END)
    playing = server.create(up_to(72, games.amend(5, coin(2))))
    table = f"/games/{playing['id']}"
    hands = [hand(0, POPPIES), hand(1, BEST), hand(2, "ivy ivy ivy violet cowslip cowslip primrose")]
    cards = path(sheaf(*hands, END, *hands, games.FINISH, seats=3, names=names))

    def watching(file):
        return server.create(file)["watch_url"].removeprefix(server.url)

    quick = path(games.quick_rounds(names))
    copy = server.create(up_to(20) | uid)
    figures = urlencode({f"name_{seat}": name for seat, name in enumerate(names[:3])} | FIGURES)
    revised = path(games.night(names, rounds=7) | {"deck": games.LOWERED_HAWTHORN})
    return {
        "fleur-empty": path(fleur(names=names)),
        "fleur-table": path(up_to(30)),
        "fleur-last-round": path(up_to(76)),
        "fleur-all-placed": path(up_to(25)),
        "fleur-round-end": path(up_to(26)),
        "fleur-track": path(fleur(counted(1, friendship=14), seats=4, names=names, mode="track")),
        "fleur-quick": quick,
        "fleur-earlier-round": f"{quick}?round=1",
        "fleur-quick-pair": path(games.quick_rounds(names, seats=2)) + "?round=1",
        "change-in-round": f"{quick}/log/1/0?round=1",
        "add-to-round": f"{quick}/log/1/0?round=1&place=after",
        "setup-of-a-count": path(fleur(names=names, mode="score")) + "/setup",
        "fleur-away": path(up_to(30, games.seats(0, 2, 3), games.seats(0, 4, 2, 3, Gran="nut"))),
        "fleur-untracked": path(
            up_to(3, {"type": "setup", "mode": "track"}, END, {"type": "setup", "mode": "helpers"})
        ),
        "seats": path(up_to(30, games.seats(0, 2, 3))) + "/seats",
        "invite": f"{table}/invite/0",
        "player": f"{table}/players/0",
        "catch-up": f"{table}/catch-up",
        "setup": f"{table}/setup",
        "log": f"{table}/log",
        "amend": f"{table}/log/9/0",
        "share": f"{table}/share",
        "count": f"/games/{waiting['id']}",
        "count-away": path(
            fleur(counted(1, friendship=11), games.seats(0, 2), END, seats=3, names=names, mode="track")
        ),
        "result": result,
        "copy": f"/games/{copy['id']}",
        "characters": f"{result}/characters",
        "watch": watching(up_to(30)),
        "watch-round-end": watching(up_to(26)),
        "watch-result": watch,
        "watch-hands": watching(sheaf(*hands, seats=8, names=names)),
        "watch-night": watching(games.night(names)),
        "watch-many-rounds": watching(games.night(names, seats=8, rounds=7)),
        "watch-turns": watching(sheaf(move("draw", 0), seats=4, names=names)),
        "print": f"{watch}/print",
        "print-round": f"{watch}/print?round=2&moves=1",
        "now": f"{table}?view=now",
        "tie": path(games.TIEBREAK),
        "uncounted-tie": path(games.UNCOUNTED_TIE),
        "blank-fleur": "/print/fleur",
        "sheaf-cards": "/print/sheaf/cards",
        "print-every-round": f"{watch}/print?round=all",
        "sheaf-every-round": f"{cards}/print?round=all",
        "sheaf-shared-win": path(sheaf(hands[0], hand(1, POPPIES), games.FINISH, names=names)),
        "blank-sheaf": "/print/sheaf",
        "scorer-empty": "/sheaf",
        "scorer": "/sheaf?hand=2+rose,daisy,ivy,foxglove,columbine,cowslip",
        "scorer-error": "/sheaf?hand=rose+2+ivy",
        "sheaf-hand": path(sheaf(hands[1], seats=3, names=names)) + f"?player=0&hand={POPPIES.replace(' ', ',')}",
        "sheaf-eight": path(sheaf(seats=8, names=names)),
        "sheaf-turns": path(sheaf(move("draw", 0), move("draw", 1), move("draw", 2), seats=4, names=names)),
        "sheaf-sat-out": path(sheaf(*hands[:2], games.sit_out(2), seats=3, names=names)),
        "sheaf-standings": path(sheaf(*hands, seats=3, names=names)),
        "sheaf-seats": path(sheaf(games.seats(*range(6)), seats=8, names=names)) + "/seats",
        "sheaf-undone": path(sheaf(hands[0], games.UNDO, seats=3, names=names)),
        "sheaf-correction": f"{cards}?player=1&round=1&correct=1",
        "sheaf-result": cards,
        "sheaf-cell": f"{cards}?view=cell&seat=1&deal=1",
        "sheaf-print": f"{cards}/print?full=1",
        "sheaf-print-round": f"{cards}/print?round=2",
        "sheaf-many-rounds": revised,
        "sheaf-own-rules": f"{revised}/rules",
        "new-fleur": "/new/fleur",
        "new-sheaf": "/new/sheaf",
        "final-count-empty": "/fleur?name_0=",
        "final-count-asking": f"/fleur?{figures}&cards_0=2&show=ask",
        "final-count-result": f"/fleur?{figures}",
        "home": "/",
        "copies": f"/games/{copy['id']}/copies",
        "past": "/past?brought=3&friends=12",
        "history": "/history",
        "friends": "/friends",
        "new-phone": "/new-phone",
        "host": server.host_path(),
        "rules-fleur": "/rules/fleur",
        "rules-sheaf": "/rules/sheaf",
        "odds": "/rules/sheaf/odds",
        "missing": "/games/nothing",
    }
