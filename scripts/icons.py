"""Draws the installed app's PNG icons from static/icons/icon.svg."""

from playwright.sync_api import sync_playwright

from benchmarks.browser import chromium
from benchmarks.harness import ROOT

FOLDER = ROOT / "static" / "icons"


def main() -> None:
    # Phones crop icons to their own shape, so the flower keeps clear of the edges.
    html = f'<body style="margin:10vw;background:#3d6b3a;overflow:hidden">{(FOLDER / "icon.svg").read_text()}'
    with sync_playwright() as playwright:
        page = chromium(playwright).new_page()
        page.set_content(html)
        for size in (192, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=FOLDER / f"{size}.png")


if __name__ == "__main__":
    main()
