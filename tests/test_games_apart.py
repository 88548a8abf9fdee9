"""Shared code and templates reach a game only through what it registers."""

import ast
import re

from companion.formats.games import FORMATS
from tests.support.server import ROOT

GAME = re.compile(rf"(?<![a-z])({'|'.join(FORMATS)})(?![a-z])", re.IGNORECASE)
# A game's own modules that have a path without its name.
OWNED = {
    *("formats.deckfile", "formats.handfile", "formats.spelling", "formats.typed", "lab.odds", "lab.reports"),
    *("lab.simulation", "lab.strength", "cli.score", "cli.analyze", "play.friends"),
}
REGISTRATIONS = {"formats.games", "web"}
EXCEPTIONS = {
    "formats.game_format": "read_game and parse_game take Sheaf's default deck",
    "lab.history": "History counts the faces of Fleur's Event die",
    "play.backup": "a backup holds Fleur's remembered Friends",
    "settings": "Settings has Sheaf's deck",
    "cli.serve": "it takes --deck",
    "cli.site": "it takes --deck",
}


def owned(module):
    return bool(GAME.search(module)) or any(f"{module}.".startswith(f"{own}.") for own in OWNED)


def reaches_a_game(path):
    """By an import, or by a game's name in anything but a docstring."""
    tree = ast.parse(path.read_text(encoding="utf-8"))
    docstrings = [node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            if any(owned((prefix + alias.name).removeprefix("companion.")) for alias in node.names):
                return True
        elif isinstance(node, ast.Constant) and node not in docstrings and GAME.search(str(node.value)):
            return True
    return False


def test_only_the_registrations_and_the_named_exceptions_know_a_game():
    package = ROOT / "companion"
    modules = {
        ".".join(path.relative_to(package).with_suffix("").parts).removesuffix(".__init__"): path
        for path in package.rglob("*.py")
    }
    knowing = {module for module, path in modules.items() if not owned(module) and reaches_a_game(path)}
    assert knowing == REGISTRATIONS | set(EXCEPTIONS)


def test_no_shared_template_or_script_names_a_game():
    paths = [*ROOT.glob("templates/**/*.html"), *ROOT.glob("static/js/**/*.js")]
    shared = [path for path in paths if not FORMATS.keys() & set(path.relative_to(ROOT).parts)]
    assert {path.parent.name for path in shared} == {"pad", "site", "table", "support", "shared"}
    assert [path.name for path in shared if GAME.search(path.read_text(encoding="utf-8"))] == []
