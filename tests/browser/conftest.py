import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.browser import PHONE, launch
from tests.support.server import Server


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error:
            pytest.skip("Browser tests did not run: install chromium, or run .venv/bin/playwright install chromium")
        yield chromium
        chromium.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def phone(browser):
    """Opens an address on a new phone. Any script error or console error fails the test."""
    contexts, problems = [], []

    def note(message):
        # Chromium logs every refusal and dropped connection, which many tests cause on purpose.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def open(url=None, **options):
        contexts.append(browser.new_context(**PHONE | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("console", note)
        if url:
            page.goto(url)
        return page

    yield open
    for context in contexts:
        context.close()
    assert problems == []
