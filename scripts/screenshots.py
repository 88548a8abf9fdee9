"""Takes the README's screenshots from the running app."""

import json
from typing import Any

from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium
from benchmarks.harness import ROOT, companion
from companion.rules.fleur.rulebook import TALLIES

FOLDER = ROOT / "docs" / "images"
PLAYERS = [
    {"name": name, "likes": likes}
    for name, likes in (("Poppy", "nut"), ("Ronan", "berry"), ("Iris", "grass"), ("Theo", "flower"))
]


def counted(*tallies: tuple[int, ...]) -> list[dict[str, Any]]:
    return [
        {"type": "adjust", "player": seat, "set": dict(zip(TALLIES, own, strict=True))}
        for seat, own in enumerate(tallies)
    ]


IN_PLAY = [
    *[{"type": "end-round"}] * 2,
    *counted((7, 1, 2, 2, 3), (4, 1, 3, 1, 2), (5, 4, 1, 2, 3), (2, 2, 4, 1, 0)),
    {"type": "coin", "player": 2},
    {"type": "buy", "player": 3, "card": "wild"},
    {"type": "event", "player": 0, "face": "coins-2"},
]
FINISHED = json.loads((ROOT / "docs" / "examples" / "fleur.json").read_text(encoding="utf-8"))


def main() -> None:
    with companion() as app, sync_playwright() as playwright:
        browser = chromium(playwright)
        table = app.create({"format": 1, "game": "fleur", "players": PLAYERS, "entries": IN_PLAY})
        result = app.create(FINISHED)
        for name, path, dark in (
            ("table", f"/games/{table}", False),
            ("result", f"/games/{result}", True),
            ("scorer", "/sheaf?hand=2 rose, daisy, ivy, foxglove, columbine, hawthorn", False),
        ):
            page = browser.new_page(
                viewport={"width": 360, "height": 600},
                device_scale_factor=2,
                color_scheme="dark" if dark else "light",
                reduced_motion="reduce",
            )
            page.goto(app.url + path)
            page.screenshot(path=FOLDER / f"{name}.png")
        page = browser.new_page(viewport={"width": 720, "height": 600}, reduced_motion="reduce")
        page.goto(f"{app.url}/games/{result}/print")
        page.emulate_media(media="print")
        page.locator(".paper").evaluate("paper => (paper.style.padding = '20px')")
        page.locator(".paper").screenshot(path=FOLDER / "printout.png")


if __name__ == "__main__":
    main()
