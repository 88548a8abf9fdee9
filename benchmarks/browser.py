"""Chromium, as a phone."""

import shutil

from playwright.sync_api import Browser, Page, Playwright

# Reaches 127.0.0.1 without being a secure context, like a laptop's address on a home network.
HOME_NETWORK = "laptop.test"


def executable(preferred: str) -> str | None:
    """The preferred build, another Chromium on PATH, or else None, for Playwright's own."""
    return shutil.which(preferred) or shutil.which("chromium") or shutil.which("chromium-browser")


def chromium(playwright: Playwright, preferred: str = "chromium") -> Browser:
    options = [f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=executable(preferred), args=options)


def new_phone(browser: Browser) -> Page:
    return browser.new_context(viewport={"width": 360, "height": 740}, is_mobile=True, has_touch=True).new_page()
