"""The taps of one game in each way of tracking, from Home to the result. Its Friends and Trading rolls are made up."""

import re
from collections.abc import Iterator

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.browser import chromium, new_phone
from benchmarks.harness import Row, companion
from companion.rules.fleur.rulebook import SYMBOLS

PLAYERS = {"Poppy": "nut", "Ronan": "berry", "Iris": "grass"}
COIN, FLOWER, WILD = ["#coin"], ["#flower"], ["#wild"]


def event(face: str) -> list[str]:
    return ["summary:has-text('Event')", f"[value='event:{face}']"]


def trade(drawn: int) -> list[str]:
    return ["summary:has-text('Trading Post')", f"[value='trade:{drawn}']"]


def friend(friendship: int, also: dict[str, int] | None = None, **symbols: int) -> list[str]:
    adding = [f"[aria-label='Add {SYMBOLS[symbol]}']" for symbol, count in symbols.items() for _ in range(count)]
    extra = [f"[name=reward_{tally}][value='{number}']" for tally, number in (also or {}).items()]
    unfold = ["summary:has-text('Coins or cards too')"] if also else []
    return ["#friend", *adding, f"[name=reward_friendship][value='{friendship}']", *unfold, *extra, "#new-friend .main"]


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


def quickly(seat: int, selectors: list[str], every_roll: bool) -> list[str]:
    """The taps that quick tracking takes for the same turn. It records only rolls and Friends."""
    last = " ".join(selectors)
    if face := re.search(r"event:(\w+)-(\d)", last):
        value = f"add:{seat}:{face[1]}:{face[2]}:event" if every_roll or face[1] == "friendship" else None
    else:
        points = re.search(r"name=reward_friendship\]\[value='(\d)", last)
        value = points and f"add:{seat}:friendship:{points[1]}:friend"
    return [f"details:has(> .panel-body [value='{value}']) > summary", f"[value='{value}']"] if value else []


class Player:
    def __init__(self, page: Page) -> None:
        self.page, self.taps = page, 0

    def tap(self, *selectors: str) -> None:
        for selector in selectors:
            self.page.locator(selector).tap()
            self.taps += 1

    def play(self, url: str, mode: str, every_roll: bool = True) -> None:
        self.page.goto(url)
        self.tap("a:has-text('Track a game')", *(["[name=mode][value=track]"] if mode == "track" else []))
        for seat, (name, likes) in enumerate(PLAYERS.items()):
            self.tap(f"[name=name_{seat}]")
            self.page.keyboard.type(name)
            self.tap(f"[name=likes_{seat}][value={likes}]")
        self.tap("[name=first][value='1']", "button:has-text('Start')")
        version = 0
        for round in range(5):
            seats = [(1 + round + step) % 3 for step in range(3)]
            turns = [(seat, GAME[seat][round][helper]) for helper in range(3) for seat in seats]
            moves = [quickly(seat, turn, every_roll) if mode == "track" else turn for seat, turn in turns]
            for selectors in filter(None, [*moves, ["#moves [value=end-round]"]]):
                self.tap(*selectors)
                expect(self.page.locator("#page")).to_have_attribute("data-version", str(version := version + 1))

    def count(self, figures: dict[str, str]) -> None:
        """A 1 or 2 is tapped on +, and a 0 is left blank. A larger figure takes a tap on its field, and its digits."""
        for name, figure in figures.items():
            if int(figure) <= 2:
                self.tap(*[f"[value='{name}:1']"] * int(figure))
            else:
                self.tap(f"[name={name}]")
                self.page.keyboard.type(figure)
                self.taps += len(figure)

    def result(self) -> list[str]:
        self.tap("button:has-text('Who won?')")
        expect(self.page.locator(".winner")).to_be_visible()
        return self.page.locator(".glance .who").all_text_contents()


def measure() -> Iterator[Row]:
    with companion() as app, sync_playwright() as playwright:
        browser = chromium(playwright)
        player = Player(new_phone(browser))
        player.play(app.url, "helpers")
        names = (f"{tally}_{seat}" for tally in ("coins", "cards", "matching", "friends") for seat in range(3))
        fields = {name: player.page.locator(f"[name={name}]") for name in names}
        figures = {name: field.input_value() for name, field in fields.items() if field.is_visible()}
        result = player.result()
        yield Row("A game, every turn", f"{player.taps} taps")
        for every_roll, rolls in ((True, "every roll"), (False, "Friendship rolls")):
            player = Player(new_phone(browser))
            player.play(app.url, "track", every_roll)
            in_play = player.taps
            player.count(figures)
            assert player.result() == result
            yield Row(f"Quickly, {rolls}", f"{player.taps} taps, {player.taps - in_play} to count")
