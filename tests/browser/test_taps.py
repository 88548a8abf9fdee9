"""How many taps a whole game takes. Its Friends and Trading rolls are made up."""

from playwright.sync_api import expect

from companion.rules.fleur.rulebook import SYMBOLS
from tests.support.browser import at_version, tap
from tests.support.games import LIKES, NAMES

COIN, FLOWER, WILD = ["#coin"], ["#flower"], ["#wild"]


def event(face):
    return ["summary:has-text('Event')", f"[value='event:{face}']"]


def trade(drawn):
    return ["summary:has-text('Trading Post')", f"[value='trade:{drawn}']"]


def friend(friendship, also=None, **symbols):
    adding = [f"[aria-label='Add {f'{count} ' * (count > 1)}{SYMBOLS[symbol]}']" for symbol, count in symbols.items()]
    extra = [f"[name=reward_{tally}][value='{number}']" for tally, number in (also or {}).items()]
    return ["#friend", *adding, *extra, f"[name=friendship][value='{friendship}']"]


# By seat, then by round: 13 Events, 13 Flowers, 8 Friends, 7 Coins and 4 trades.
GAME = [
    [
        [event("cards-3"), FLOWER, friend(3, nut=2, grass=1)],
        [event("friendship-1"), trade(3), COIN],
        [friend(3, nut=3), event("coins-2"), WILD],
        [FLOWER, friend(1, {"coins": 2}, grass=2), FLOWER],
        [event("friendship-2"), COIN, FLOWER],
    ],
    [
        [FLOWER, FLOWER, friend(2, berry=2)],
        [event("cards-2"), trade(2), friend(2, {"coins": 1}, flower=3)],
        [event("coins-3"), WILD, COIN],
        [event("cards-3"), friend(4, berry=2, grass=2), COIN],
        [event("friendship-1"), FLOWER, trade(2)],
    ],
    [
        [COIN, event("cards-2"), friend(2, grass=1, berry=1)],
        [FLOWER, event("coins-2"), FLOWER],
        [event("friendship-2"), trade(3), friend(2, {"cards": 1}, flower=2, wild=1)],
        [COIN, event("friendship-1"), FLOWER],
        [event("coins-3"), WILD, COIN],
    ],
]


def test_three_players_five_rounds_and_eight_new_friends_take_100_taps(server, phone):
    page, taps = phone(), []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    page.goto(server.url)
    tap(page, "Track a game")
    for seat in range(3):
        page.get_by_label(f"Player {seat + 1}").tap()
        page.keyboard.type(NAMES[seat])
        page.locator(f"[name=likes_{seat}][value={LIKES[seat]}]").tap()
    page.locator("[name=first][value='1']").tap()
    tap(page, page.get_by_role("button", name="Start"))
    version = 0
    for round in range(5):
        turns = [GAME[(1 + round + step) % 3][round][helper] for helper in range(3) for step in range(3)]
        for selectors in [*turns, ["#moves [value=end-round]"]]:
            tap(page, *map(page.locator, selectors))
            at_version(page, version := version + 1)
    tap(page, "Confirm")
    expect(page.locator(".winner")).to_be_visible()
    state = server.state({"id": page.url.rpartition("/")[2]})
    assert ([(player["friendship"], player["friends"]) for player in state["players"]], state["flags"]) == (
        [(10, 3), (9, 3), (7, 2)],
        [],
    )
    assert len(taps) == 100
