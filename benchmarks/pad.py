"""The score pad with years of games on the phone, and a long sheet's way to its table."""

import json
import time
from collections.abc import Iterator
from statistics import median
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from playwright.sync_api import Browser, sync_playwright

from benchmarks.browser import chromium, new_phone
from benchmarks.harness import Row, Served, companion

VISITS = 15
SAVES = 5
PLAYERS = [{"name": name, "likes": "nut"} for name in ("Poppy", "Ronan", "Iris", "Theo")]
HANDS = [
    "poppy,poppy,poppy,poppy,violet,primrose,cornflower",
    "rose,rose,daisy,ivy,foxglove,columbine,hawthorn",
    "ivy,ivy,ivy,violet,cowslip,cowslip,primrose",
    "rose,rose,daisy,ivy,foxglove,columbine,cowslip",
]
# Stores that many sheets with the pad's own functions, and leaves every other one a tap short of its end.
KEEP = """async ([players, taps, count]) => {
  const from = (name) => import(new URL(name, document.querySelector("[src$='pad/page.js']").src));
  const modules = await Promise.all(["sheet.js", "taps.js", "store.js", "setup.js"].map(from));
  const [{ newSheet }, { tapped }, { keep, anyUnstored }, { blankSheet }] = modules;
  const play = (some) => some.reduce((sheet, fields) => tapped(sheet, fields), newSheet(blankSheet(), players));
  const sheets = [play(taps), play(taps.slice(0, -1))];
  for (let at = 0; at < count; at++) keep({ ...sheets[at % 2], id: `${sheets[0].game}-${1.7e12 + at}-0` });
  return !anyUnstored();
}"""
# From the start of the visit to the frame after the list is drawn.
STOPWATCH = """window.listed = new Promise((resolve) => addEventListener("DOMContentLoaded", () =>
  requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))))"""


def fleur_taps() -> list[dict[str, object]]:
    """Five rounds in which everyone rolls and invites."""
    gains = [f"add:{seat}:friendship:1:{source}" for seat in range(4) for source in ("event", "friend")]
    taps: list[dict[str, object]] = [{"do": value} for value in [*gains, "end-round"] * 5]
    return [*taps, {"do": "count", "coins_0": "3", "cards_0": "1", "matching_1": "2"}]


def sheaf_taps() -> list[dict[str, object]]:
    """Five rounds of four hands."""
    taps: list[dict[str, object]] = []
    for closing in ["end-round"] * 4 + ["finish"]:
        taps += [{"do": "hand", "player": seat, "hand": cards, "force": 1} for seat, cards in enumerate(HANDS)]
        taps.append({"do": closing})
    return taps


def home_time(browser: Browser, app: Served, games: int) -> tuple[float, int]:
    """Home's median time in milliseconds, and the characters stored, with that many games on the phone."""
    page = new_phone(browser)
    for name, taps, count in (("fleur", fleur_taps(), games // 2), ("sheaf", sheaf_taps(), games - games // 2)):
        page.goto(f"{app.url}/pad/{name}")
        players = PLAYERS if name == "fleur" else [{"name": player["name"]} for player in PLAYERS]
        assert page.evaluate(KEEP, [players, taps, count]), "The games did not fit."
        page.wait_for_timeout(3000)
    size: int = page.evaluate("Object.entries(localStorage).flat().join('').length")
    page.add_init_script(STOPWATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    times = []
    for _ in range(VISITS):
        page.goto(app.url)
        times.append(page.evaluate("listed"))
        assert page.locator(".resume").count() == 2
        page.wait_for_timeout(500)
    page.context.close()
    return median(times), size


def save_time(app: Served, length: int) -> float:
    """A second Save, of a sheet that has grown from half that length, in milliseconds. A third of it is Undo."""
    gain = {"type": "adjust", "player": 0, "add": {"friendship": 1}}
    entries = [[gain, gain, {"type": "undo"}][at % 3] for at in range(length)]
    file: dict[str, Any] = {"format": 4, "game": "fleur", "mode": "track", "players": PLAYERS}
    id, opener = app.create(file), build_opener(ProxyHandler({}))
    with opener.open(f"{app.url}/api/v1/games/{id}") as state:
        start = {"id": id, "tag": state.headers["ETag"][3:-1], "version": 0, "inherited": 0, "withdrawn": []}
    for saved in (entries[: length // 2], entries):
        sheet = {"id": id, "file": file | {"entries": saved}, "keys": [f"k{at}" for at in range(len(saved))]}
        body = json.dumps(sheet | {"from": start}).encode()
        began = time.perf_counter()
        with opener.open(Request(f"{app.url}/sheets", body, {"Content-Type": "application/json"})) as response:
            assert json.load(response)["how"] == "extended"
    return (time.perf_counter() - began) * 1000


def measure() -> Iterator[Row]:
    with companion() as app, sync_playwright() as playwright:
        short, long = (median(save_time(app, length) for _ in range(SAVES)) for length in (200, 2000))
        measured = f"{long:.0f} ms ({long / short:.1f}x)"
        yield Row("Save, 2,000 and 200 entries", measured, f"{short:.0f} ms", "about 10x", long < 12 * short)
        browser = chromium(playwright)
        (few, _), (many, size) = (home_time(browser, app, games) for games in (5, 500))
        yield Row("500 games on the phone", f"{size / 2**20:.2f} Mi characters", "", "under 5 Mi", size < 5 * 2**20)
        yield Row("Home, 500 and 5 games", f"{many:.0f} ms ({many / few:.2f}x)", f"{few:.0f} ms", "2x", many <= 2 * few)
