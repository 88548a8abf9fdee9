"""The Dockerfile's own commands, and the manual's for its container, run outside a container."""

import json
import re
import shlex
import shutil
import subprocess
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from tests.support.games import coin, fleur
from tests.support.installing import OFFLINE, borrowing_venv
from tests.support.proxies import blocks, swapped
from tests.support.server import ROOT, Server, environment, is_free, processes_in
from tests.support.visitor import Visitor

pytestmark = pytest.mark.slow

LINES = (ROOT / "Dockerfile").read_text().replace("\\\n", "").splitlines()
RECIPE = "".join(blocks("sh")).replace("\\\n", "").splitlines()


def only(lines, start):
    (line,) = (line for line in lines if line.startswith(start))
    return line


def instruction(name):
    return only(LINES, f"{name} ").removeprefix(f"{name} ")


SETTINGS = dict(pair.split("=") for pair in instruction("ENV").split())
START = json.loads(instruction("CMD"))
CHECK = json.loads(instruction("HEALTHCHECK").partition("CMD ")[2])


@pytest.fixture(scope="module")
def search_path(tmp_path_factory):
    """A PATH that has what the image installs, and a `docker` whose `exec petal` runs a command here."""
    pytest.importorskip("hatchling")
    source, installed = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("installed")
    ignored = (ROOT / ".dockerignore").read_text().splitlines()
    assert "*" in ignored
    for name in (line[1:] for line in ignored if line.startswith("!")):
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    packages = borrowing_venv(installed)
    context, copied_to = instruction("COPY").split()
    assert context == "."
    install = shlex.split(swapped(only(LINES, "RUN pip ").removeprefix("RUN "), copied_to, str(source)))
    subprocess.run([installed / "bin/python", "-m", *install, *OFFLINE], cwd=installed, check=True)
    shutil.rmtree(source)
    assert (packages / "companion/templates").is_dir()
    for name, script in {"docker": '[ "$1 $2" = "exec petal" ] && shift 2 && exec "$@"', "logger": "cat"}.items():
        (installed / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (installed / "bin" / name).chmod(0o755)
    return f"{installed}/bin:/usr/bin:/bin"


def is_healthy(env):
    status = subprocess.run(CHECK, env=env, capture_output=True).returncode
    assert status in (0, 1)
    return status == 0


def test_the_data_is_on_one_volume_that_belongs_to_a_user_who_is_not_root():
    user, volume = instruction("USER"), instruction("VOLUME")
    assert int(user) > 0
    assert SETTINGS["COMPANION_DATA_DIR"] == volume
    assert re.fullmatch(rf"RUN useradd --uid {user} (\w+) && install -d -o \1 -m 700 {volume}", only(LINES, "RUN user"))
    assert f"-o {user} " in only(RECIPE, "install -d")
    assert only(RECIPE, "chown").split()[1] == user
    assert {f"petal:{volume}", f"127.0.0.1:8000:{SETTINGS['PORT']}", "COMPANION_TRUST_PROXY=1"} <= set(
        only(RECIPE, "docker run").split()
    )


def test_it_starts_is_healthy_on_its_port_and_stops_on_sigterm(tmp_path, search_path):
    server = Server(tmp_path, "--host", "127.0.0.1", command=START, cwd=tmp_path, PATH=search_path)
    server.env |= SETTINGS | {"COMPANION_DATA_DIR": str(tmp_path), "PORT": str(server.port)}
    with server:
        assert server.request("GET", "/")[0] == 200
        assert is_healthy(server.env)
        server.process.terminate()
        assert server.process.wait(60) == 0
    assert not processes_in(server.process.pid)
    assert is_free(server.port)
    assert not is_healthy(server.env)


def test_an_answer_of_503_is_unhealthy(tmp_path, search_path):
    asked = []

    class Unavailable(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(503)

    with HTTPServer(("127.0.0.1", 0), Unavailable) as app:
        Thread(target=app.handle_request, daemon=True).start()
        assert not is_healthy(environment(tmp_path, PATH=search_path, PORT=str(app.server_port)))
    assert asked == ["/healthz"]


def test_the_nightly_backup_restores_a_game_and_the_hosts_link_on_a_new_server(tmp_path, search_path, make_app):
    def run(volume, command):
        command, env = command.replace("/backups/", f"{tmp_path}/"), environment(tmp_path / volume, PATH=search_path)
        return subprocess.check_output(command, shell=True, cwd=tmp_path, env=env, text=True)

    old, new = (Visitor(make_app(f"sqlite:///{tmp_path / volume}/companion.db")) for volume in ("old", "new"))
    old.sit_down(fleur(coin(0)))
    links = run("old", only(RECIPE, "docker exec petal companion games"))
    *_, user, job = shlex.split(only(RECIPE, "echo "))[1].split(maxsplit=6)
    assert user == "root"
    assert not re.search(r"(?<!\\)%", job), "cron ends a command at a bare %"
    assert "Saved 1 game" in run("old", job.replace(r"\%", "%"))
    (saved,) = tmp_path.glob("???.json")
    run("new", swapped(only(RECIPE, "docker exec petal companion restore"), "Mon.json", saved.name))
    assert new.open(old.url).entries == [coin(0)]
    assert "Ronan" in new.open(re.search(r"https://games\.example(/host/\w+)", links)[1]).text
