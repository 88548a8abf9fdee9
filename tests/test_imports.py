"""Imports run one way, and the rules stay pure."""

import ast

import pytest

from tests.support.server import ROOT

LAYERS = [
    {"rules"},
    {"formats"},
    {"store", "settings", "network", "signals"},
    {"play", "lab", "gunicorn_settings"},
    {"web"},
    {"cli"},
]
PURE = {"abc", "collections", "dataclasses", "functools", "itertools", "re", "typing", "companion"}
WEB = {"flask", "flask_wtf", "wtforms", "werkzeug"}


def imports(part):
    package = ROOT / "companion"
    for path in [*package.glob(f"{part}.py"), *package.glob(f"{part}/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((prefix + alias.name).split(".") for alias in node.names)


def test_every_part_has_a_layer():
    parts = {path.stem for path in (ROOT / "companion").iterdir() if not path.name.startswith(("_", "."))}
    assert parts == set().union(*LAYERS)


@pytest.mark.parametrize(
    ("level", "part"), [(level, part) for level, layer in enumerate(LAYERS) for part in sorted(layer)]
)
def test_a_part_imports_only_from_below(level, part):
    allowed = {part, "__version__"}.union(*LAYERS[:level])
    assert {name[1] for name in imports(part) if name[0] == "companion"} <= allowed
    assert part == "web" or not WEB & {name[0] for name in imports(part)}


ROOMS = [{"support"}, {"table"}, {"fleur", "sheaf", "site", "api"}]


@pytest.mark.parametrize(
    ("level", "room"), [(level, room) for level, each in enumerate(ROOMS) for room in sorted(each)]
)
def test_a_subject_of_the_web_app_imports_only_from_below(level, room):
    used = {name[2] for name in imports(f"web/{room}") if name[:2] == ["companion", "web"]}
    assert used <= {room}.union(*ROOMS[:level])


def test_the_rules_use_no_io_clock_or_randomness():
    assert {name[0] for name in imports("rules")} <= PURE


def test_the_store_knows_neither_game():
    assert not [name for name in imports("store") if name[:2] == ["companion", "rules"]]
