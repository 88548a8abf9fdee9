import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.installing import OFFLINE, borrowing_venv
from tests.support.server import ROOT, Server

SHIPPED = ("companion", "templates", "static", "pyproject.toml", "README.md")


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


def test_requirements_agree_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for_tests = [name for name in project["optional-dependencies"]["dev"] if re.match(r"beautifulsoup4|pytest>", name)]
    assert (ROOT / "requirements.txt").read_text().splitlines() == sorted(project["dependencies"] + for_tests)
    assert len(for_tests) == 2


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_command_works_from_another_folder(tmp_path, source):
    pytest.importorskip("hatchling")
    clone, installed = tmp_path / "clone", tmp_path / "venv"
    clone.mkdir()
    for name in SHIPPED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, clone / name)
    if source == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=clone)
        target = next(tmp_path.glob("petal_companion-*.whl"))
    else:
        for words in (("init",), ("add", "."), ("commit", "--no-gpg-sign", "-m", "Test")):
            run("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", *words, cwd=clone)
        target = f"git+{clone.as_uri()}"
    packages = borrowing_venv(installed)
    run(installed / "bin/python", "-m", "pip", "install", *OFFLINE, target, cwd=tmp_path)
    shutil.rmtree(clone)

    where = run(installed / "bin/python", "-c", "import companion; print(companion.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(packages)
    assert "= 24 points" in run(
        installed / "bin/companion", "score", "4 poppy violet primrose cornflower", cwd=tmp_path
    )
    serve = (installed / "bin/companion", "serve", "--host", "127.0.0.1", "--port", "{port}")
    with Server(tmp_path, command=serve, cwd=tmp_path) as server:
        status, home = server.request("GET", "/")
        assert status == 200
        assert "--paper" in server.request("GET", re.search(r"/static/\w+/app\.css", home)[0])[1]
