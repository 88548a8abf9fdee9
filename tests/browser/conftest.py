import pytest
from playwright.sync_api import Error, sync_playwright

from benchmarks.browser import chromium
from tests.support.browser import PHONE, navigate_once_settled
from tests.support.games import LOWERED_HAWTHORN
from tests.support.server import Server, static_host


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            # The headless shell has no browser window to build, so it opens a phone in half the time.
            launched = chromium(playwright, "chromium-headless-shell")
        except Error:
            pytest.skip("Browser tests did not run: install chromium, or run .venv/bin/playwright install chromium")
        yield launched
        launched.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def phone(browser):
    """Opens an address on a new phone, whose clock runs until a test moves it. Any script error fails the test."""
    contexts, problems = [], []

    def note(message):
        # Chromium logs every refusal and dropped connection, which many tests cause on purpose.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(message.text)

    def open(url=None, **options):
        contexts.append(browser.new_context(**PHONE | options))
        contexts[-1].clock.install()
        navigate_once_settled(contexts[-1])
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


@pytest.fixture
def host(browser, tmp_path):
    with static_host(tmp_path, LOWERED_HAWTHORN) as running:
        yield running


@pytest.fixture
def laptop(browser, tmp_path):
    """A server of the test's own, which it may stop."""
    with Server(tmp_path) as running:
        yield running
