import os
import uuid
from collections import Counter
from importlib.util import find_spec

import pytest
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from companion.formats.deckfile import standard_deck
from companion.play.library import Library
from companion.settings import Settings
from companion.store.database import Database
from companion.web import create_app
from tests.support.server import SETTINGS
from tests.support.visitor import Visitor

# The folders that cannot even be imported with only requirements.txt, and what each needs.
NEEDS = {"browser": ("playwright", "axe_playwright_python", "pypdf"), "webkit": ("selenium",)}
MISSING = {folder: [name for name in names if not find_spec(name)] for folder, names in NEEDS.items()}
collect_ignore = [folder for folder, names in MISSING.items() if names and not os.environ.get("CI")]


def pytest_terminal_summary(terminalreporter):
    for folder in collect_ignore:
        missing = ", ".join(MISSING[folder])
        terminalreporter.line(f"LEFT OUT tests/{folder}, for lack of {missing}: pip install -e '.[dev]'", yellow=True)
    reasons = Counter(report.longrepr[2] for report in terminalreporter.stats.get("skipped", ()))
    for reason, count in reasons.items():
        terminalreporter.line(f"LEFT OUT {count}: {reason.removeprefix('Skipped: ')}", yellow=True)


# First, so that `-m` sees these marks.
@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        folder = item.path.parent.name
        uses_postgres = "postgres_admin" in item.fixturenames
        if uses_postgres or (folder in NEEDS and not item.get_closest_marker("journey")):
            item.add_marker(pytest.mark.slow)


def failing_if_skipped_in_ci():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return (yield from failing_if_skipped_in_ci())


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return (yield from failing_if_skipped_in_ci())


@pytest.fixture(scope="session", autouse=True)
def compiled_templates(tmp_path_factory):
    """Each test has an app of its own, which would otherwise compile every template again."""
    with pytest.MonkeyPatch.context() as patch:
        cache = FileSystemBytecodeCache(tmp_path_factory.mktemp("templates"))
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": cache})
        yield


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path):
    """No test may reach the developer's own games."""
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("COMPANION_DATA_DIR", str(tmp_path))


@pytest.fixture
def postgres_admin():
    if not (address := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("PostgreSQL tests did not run: set TEST_POSTGRES_URL to a server that may create databases")
    with pytest.importorskip("psycopg").connect(address, autocommit=True) as connection:
        yield connection


@pytest.fixture
def postgres_url(postgres_admin):
    name = f"test_{uuid.uuid4().hex}"
    postgres_admin.execute(f"CREATE DATABASE {name}")
    yield f"{os.environ['TEST_POSTGRES_URL'].rpartition('/')[0]}/{name}"
    postgres_admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'companion.db'}"


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def library(database_url):
    database = Database(database_url)
    yield Library(database)
    database.close()


@pytest.fixture
def make_app(sqlite_url):
    apps = []

    def make(url=sqlite_url, deck=None, **more):
        apps.append(create_app(Settings(url, deck or standard_deck(), **more)))
        return apps[-1]

    yield make
    for app in apps:
        app.extensions["companion"].database.close()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def visitor(app):
    return Visitor(app)


@pytest.fixture
def other(app):
    """A second phone."""
    return Visitor(app)
