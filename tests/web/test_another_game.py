"""A third game is new code and two registrations, as docs/architecture.md says."""

import json
from dataclasses import dataclass, replace

import pytest
from click.testing import CliRunner
from flask import Blueprint, request
from jinja2 import ChoiceLoader, DictLoader

from companion import web
from companion.cli.replay import replay
from companion.formats.game_format import GameFormat, outcome_line
from companion.formats.games import FORMATS
from companion.formats.moves import FINISH, MoveFormat, SmallNumber
from companion.rules import scoring
from companion.rules.moves import Finish, PlayerMove
from companion.rules.table import Setup, Table
from companion.web.table.pages import game_page
from companion.web.table.recording import MoveSubmission
from companion.web.table.screens import Screens
from companion.web.table.setup_forms import NamesForm


@dataclass(frozen=True)
class Gather(PlayerMove):
    conkers: int

    def title(self, names):
        return f"{names[self.player]}'s conkers"

    def describe(self, names):
        return f"{names[self.player]} gathered {self.conkers}."


class ConkersSetup(Setup):
    game, title, seats = "conkers", "Conkers", range(2, 4)

    def start(self):
        return ConkersTable(self, (0,) * len(self.players))


@dataclass(frozen=True)
class ConkersTable(Table):
    totals: tuple = ()
    over: bool = False
    round, next = 1, None

    @property
    def places(self):
        return scoring.places([(total,) for total in self.totals])

    def objections(self, move):
        return ()

    def after(self, move):
        if move == Finish():
            return replace(self, over=True)
        return replace(self, totals=tuple(n + move.conkers * (at == move.player) for at, n in enumerate(self.totals)))


class ConkersFormat(GameFormat):
    setup = ConkersSetup
    moves = (MoveFormat("gather", Gather, "Gathering", SmallNumber("conkers", "Found")), FINISH)

    def write_seat(self, table, seat):
        return {"conkers": table.totals[seat]}

    def report(self, game):
        yield outcome_line(game.table)


class ConkersScreens(Screens):
    emblem = "nut"
    setup, short_title, blueprint = ConkersSetup, "Conkers", Blueprint("conkers", __name__)

    def blank_setup(self):
        return ConkersSetup(())

    def setup_form(self, setup):
        return NamesForm

    def table_page(self, game):
        form = self.tap_form()
        post = MoveSubmission(game, form)
        if request.method == "POST":
            with post:
                post.record(form.entry(post.game_as_seen()))
        return game_page("conkers/board.html", post.game, post.notice)


TEMPLATES = {
    "conkers/home.html": """<a href="{{ url_for('setups.new', kind='conkers') }}">Gather conkers</a>""",
    "conkers/rules.html": """{% extends "support/base.html" %}{% block main %}Find the most.{% endblock %}""",
    "conkers/print.html": """{% extends "table/shared/print.html" %}{% block paper %}{{ table.verdict }}
        {% endblock %}""",
    "conkers/board.html": """{% extends "table/live.html" %}{% block main %}
        <form method="post" action="{{ base }}">{{ hidden_fields(seen) }}
        <input type="hidden" name="player" value="1">
        <button name="do" value="gather:3">Three</button><button name="do" value="finish">Finish</button></form>
        {% endblock %}""",
}


@pytest.fixture
def app(make_app, monkeypatch):
    monkeypatch.setitem(FORMATS, "conkers", ConkersFormat())
    monkeypatch.setattr(web, "SCREENS", (*web.SCREENS, ConkersScreens()))
    app = make_app()
    app.jinja_loader = ChoiceLoader([app.jinja_loader, DictLoader(TEMPLATES)])
    return app


def test_it_is_played_corrected_printed_exported_and_remembered(visitor, tmp_path):
    table = visitor.open("/").tap("Gather conkers").tap("Start", name_0="Poppy", name_1="Ronan").url
    visitor.tap("Three").tap("Three").tap("Undo").tap("Finish")
    visitor.tap("Log").tap("Ronan gathered 3").tap("Save", detail=5)
    assert visitor.entries[-1]["with"] == {"type": "gather", "player": 1, "conkers": 5}
    assert [player["conkers"] for player in visitor.state["players"]] == [0, 5]
    (file := tmp_path / "conkers.json").write_text(json.dumps(visitor.client.get(f"{visitor.api}/export").json))
    assert CliRunner().invoke(replay, [str(file)]).output.splitlines()[:2] == [
        "Conkers: Poppy and Ronan",
        "Ronan wins.",
    ]
    assert "Ronan wins" in visitor.tap("Print").text
    assert "Conkers: 1 finished game" in visitor.open("/history").text
    assert "Find the most." in visitor.open("/").tap("Conkers rules").text
    assert "Find the most." in visitor.client.get("/sw.js").text
    assert visitor.open("/past").tap("Rematch").url != table
    assert (visitor.state["game"], visitor.state["version"]) == ("conkers", 0)
