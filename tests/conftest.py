import os
import uuid

import psycopg
import pytest
from hypothesis import HealthCheck, settings

from companion.formats.deckfile import standard_deck
from companion.play.library import Library
from companion.settings import Settings
from companion.store.database import Database
from companion.web import create_app
from tests.support.server import SETTINGS
from tests.support.visitor import Visitor

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI. {report.longrepr[2]}"
    return report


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
    with psycopg.connect(address, autocommit=True) as connection:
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


@pytest.fixture(params=["sqlite", "postgres"])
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
