"""The manual's examples run, and its links lead somewhere."""

import inspect
import pkgutil
import re
import shlex
import subprocess
import sys

import pytest
from gunicorn.config import Config

from companion import gunicorn_settings
from companion.formats.deckfile import parse_deck
from tests.support.server import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])}
INTERFACE = PAGES[ROOT / "docs/interface.md"]


def blocks(language):
    return [block for text in PAGES.values() for block in re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)]


EXAMPLES = [example.split("\n", 1) for block in blocks("console") for example in re.split(r"(?m)^\$ ", block)[1:]]


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_a_command_prints_what_the_page_shows(command, shown):
    done = subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=ROOT, capture_output=True, text=True)
    pattern = ".*".join(map(re.escape, shown.split("...\n")))
    assert re.fullmatch(pattern, done.stdout + done.stderr, re.DOTALL), done.stdout + done.stderr


def test_the_python_example_prints_what_the_page_shows():
    [(script, shown)] = re.findall(r"```python\n(.*?)```\s+It prints:\s+```text\n(.*?)```", INTERFACE, re.DOTALL)
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == (shown, "")


def test_the_public_functions_have_the_listed_parameters():
    rows = re.findall(r"(?m)^\| `(companion[\w.]+)` \| `(\w+)\((.*?)\)` \|", INTERFACE)
    assert len(rows) == 11
    for module, name, parameters in rows:
        signature = inspect.signature(pkgutil.resolve_name(f"{module}:{name}"))
        assert list(signature.parameters) == re.findall(r"\w+", parameters), name


def test_the_example_deck_opens():
    assert [parse_deck(block.encode()).size for block in blocks("toml")] == [8]


def test_every_link_and_picture_exists():
    for path, text in PAGES.items():
        for link in re.findall(r'(?:\]\(|src=")([^)"]+)', text):
            name, _, anchor = link.partition("#")
            target = path.parent / name if name else path
            assert target.exists(), link
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                assert anchor in [heading.lower().replace(" ", "-") for heading in headings], link


def test_the_hosting_recipe_drops_idle_connections_before_gunicorn_and_installs_the_docker_command():
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    idle = getattr(gunicorn_settings, "keepalive", Config().keepalive)
    assert [int(seconds) < idle for seconds in re.findall(r"keepalive (\d+)s", manual)] == [True, True]
    assert {"docker.io", "docker-cli"} <= set(re.search("apt-get install .*", manual)[0].split())
