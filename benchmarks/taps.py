"""How many taps a whole game takes, from Home to the result. Its Friends and Trading rolls are made up."""

from collections.abc import Iterator

from playwright.sync_api import expect, sync_playwright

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


def measure() -> Iterator[Row]:
    with companion() as app, sync_playwright() as playwright:
        page, taps = new_phone(chromium(playwright)), []

        def tap(*selectors: str) -> None:
            for selector in selectors:
                page.locator(selector).tap()
                taps.append(selector)

        page.goto(app.url)
        tap("a:has-text('Track a game')")
        for seat, (name, likes) in enumerate(PLAYERS.items()):
            tap(f"[name=name_{seat}]")
            page.keyboard.type(name)
            tap(f"[name=likes_{seat}][value={likes}]")
        tap("[name=first][value='1']", "button:has-text('Start')")
        version = 0
        for round in range(5):
            turns = [GAME[(1 + round + step) % 3][round][helper] for helper in range(3) for step in range(3)]
            for selectors in [*turns, ["#moves [value=end-round]"]]:
                tap(*selectors)
                expect(page.locator("#page")).to_have_attribute("data-version", str(version := version + 1))
        tap("button:has-text('Confirm')")
        expect(page.locator(".winner")).to_be_visible()
    yield Row("A game of 3 players, 5 rounds", f"{len(taps)} taps")
