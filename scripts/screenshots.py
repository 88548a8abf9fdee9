"""Takes the README's screenshots from the running app."""

import json

from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium
from benchmarks.harness import ROOT, companion

FOLDER = ROOT / "docs" / "images"
FINISHED = json.loads((ROOT / "docs" / "examples" / "five-rounds.json").read_text(encoding="utf-8"))
# The same game, in the middle of its fourth round.
IN_PLAY = FINISHED | {"entries": FINISHED["entries"][:45]}


def main() -> None:
    with companion() as app, sync_playwright() as playwright:
        browser = chromium(playwright)
        table = app.create(IN_PLAY)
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
        page = browser.new_page(viewport={"width": 758, "height": 600}, reduced_motion="reduce")
        page.goto(f"{app.url}/games/{result}/print")
        page.emulate_media(media="print")
        page.locator(".paper").evaluate("paper => Object.assign(paper.style, { padding: '20px', maxWidth: 'none' })")
        page.locator(".paper").screenshot(path=FOLDER / "printout.png")


if __name__ == "__main__":
    main()
