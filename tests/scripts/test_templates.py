"""The compiled templates against Jinja."""

import json
import random

import pytest
from bs4 import BeautifulSoup
from flask import before_render_template, g
from jinja2 import ChoiceLoader, DictLoader, TemplateSyntaxError

from companion.formats.deckfile import standard_text
from companion.web.support import assets
from companion.web.support.compiler import CONTEXT, FILTERS, PAD_FRAME, compile_template, is_shared
from tests.support import games
from tests.support.node import answer
from tests.support.random_games import random_game
from tests.support.tour import AWKWARD_NAMES, InProcess, tour

# Each would add an element or an attribute named `evil`, if it were written as it is.
HOSTILE = [f"{text}{seat}" for seat, text in enumerate(["<evil>", '" evil="', "' evil='", "</script><evil>"] * 2)]
SERVER_FRAMES = ("table/live.html", "table/starting.html", "support/printable.html")
# These hide some of themselves on the pad.
ALSO_WITHOUT_THE_PAD = ("pad/setup.html", "table/shared/correct_setup.html")
SUMMARY = {"id": "a", "href": "/pad", "emblem": "f-poppy", "title": "Sheaf", "names": HOSTILE[:2], "date": "Today"}
SUMMARIES = [
    SUMMARY | {"status": f"{HOSTILE[0]} wins", "in_play": True, "from_table": True},
    SUMMARY | {"unreadable": True},
]
PADS = [
    {"tag": "a", "menu": {"Standings": "/pad?a=1&b=2"}, "unsaved": "/pad", "unstored": True},
    {"tag": "b", "from_table": True},
    {"tag": "c", "from_table": True, "unconfirmed": f"{HOSTILE[0]} took 2 Coins."},
]
# This one shows the macros that scripts call by name.
LISTS = """{% from "pad/list.html" import finished, movable, playing %}
{% for show in (playing, finished, movable) %}{{ show(screen, 3) }}{{ show([], 0) }}{% endfor %}"""


def as_json(value):
    """A whole number is written without its point, as JavaScript writes it."""
    return json.loads(
        json.dumps(value), parse_float=lambda text: int(text[:-2]) if text.endswith(".0") else float(text)
    )


def both_ways(app, folder, renderings, extra):
    """Renders each template and context with Jinja and in Node, in the pad's frame. `extra` has further sources."""
    frames = dict.fromkeys(SERVER_FRAMES, f'{{% extends "{PAD_FRAME}" %}}')
    jinja = app.jinja_env.overlay(
        loader=ChoiceLoader([DictLoader(frames | extra), app.jinja_env.loader]), cache_size=99
    )
    jinja.globals = jinja.globals | {"hidden_fields": lambda seen=None: ""}
    compiled = "".join(compile_template(jinja, name, source) for name, source in extra.items())
    files = assets.files() | {"js/extra/templates.js": f'import * as $ from "../support/jinja.js";{compiled}'.encode()}
    for name, content in (files | {"package.json": b'{"type": "module"}'}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    modules = [name for name in files if name.endswith("templates.js")]
    theirs = answer("templates", {"folder": str(folder), "modules": modules, "renderings": renderings})
    with app.test_request_context():
        g.assets = f"{folder}/"
        ours = [jinja.get_template(name).render(context) for name, context in renderings]
    return ours, theirs, {template.name for template in jinja.cache.values()}


def contexts_of_pages(app, visitor, names):
    """Visits every kind of page, and returns what each shared template was given."""
    found = []

    def note(_app, template, context):
        name = (
            "fleur/shared/outcome.html" if template.name == "fleur/scorer.html" and context["view"] else template.name
        )
        if name == "table/new.html":
            name, context = "pad/setup.html", context | {"links": {}}
        if is_shared(name):
            found.append([name, as_json({key: context[key] for key in CONTEXT & context.keys()})])

    server = InProcess(visitor)
    deck = standard_text().replace('"Hawthorn"', json.dumps(HOSTILE[1])).replace("hawthorn", "thistle")
    friend = games.invite(0, {"nut": 2}, friendship=2) | {"name": names[3]}
    files = [
        games.sheaf(games.hand(0, games.BEST.replace("hawthorn", "thistle")), names=names, deck=deck),
        games.fleur(friend, games.FINISH, names=names),
        games.corrected_night(names),
        *(random_game(random.Random(seed)) for seed in range(8)),
    ]
    screens = ("", "/print", "/print?round=1&moves=1", "?view=cell&seat=0&deal=1", "?player=0&hand=<evil>")
    with before_render_template.connected_to(note, app):
        paths = [*tour(server, names).values()]
        paths += [f"/games/{game['id']}{screen}" for game in map(server.create, files) for screen in screens]
        for path in paths:
            if "odds" not in path:
                visitor.client.get(path)
    return found


@pytest.mark.parametrize("names", [AWKWARD_NAMES, HOSTILE], ids=["awkward", "hostile"])
def test_every_shared_template_gives_the_same_markup_in_the_browser_and_what_was_typed_stays_text(
    app, visitor, tmp_path, names
):
    renderings = contexts_of_pages(app, visitor, names)
    renderings += [
        *(["pad/erase.html", {"screen": summary, "links": {}, "view": {"names": names}}] for summary in SUMMARIES),
        *(["fleur/shared/print_count.html", context] for name, context in renderings if name.endswith("outcome.html")),
        ["pad/missing.html", {"links": {"home": "/"}, "view": {"names": names}}],
        ["lists.html", {"screen": SUMMARIES}],
    ]
    for at, (_, context) in enumerate(renderings):
        context["pad"] = PADS[at % len(PADS)] if "view" in context else PADS[0]
    renderings += [[name, context | {"pad": None}] for name, context in renderings if name in ALSO_WITHOUT_THE_PAD]
    ours, theirs, loaded = both_ways(app, tmp_path / "site", renderings, {"lists.html": LISTS})
    for (name, _), expected, markup in zip(renderings, ours, theirs, strict=True):
        assert markup.splitlines() == expected.splitlines(), name
        assert "evil" not in markup or not BeautifulSoup(markup, "html.parser").select("evil, [evil]"), name
    assert set(filter(is_shared, app.jinja_env.list_templates())) <= loaded
    assert names is not HOSTILE or sum("&lt;evil&gt;" in markup for markup in theirs) > 50


CONSTRUCTS = [
    "{% if view.empty %}a{% elif view.nothing or view.zero %}b{% else %}c{% endif %}{{ view.empty or 'd' }}",
    "{% set a = 1 %}{% for b in view.numbers %}{% set a = b %}{% endfor %}{{ a }}",
    "{% if true %}{% set a = 5 %}{% endif %}{{ a }}",
    "{% for a in view.numbers if a > 1 %}{{ loop.index }}/{{ loop.length }}{% else %}none{% endfor %}",
    "{% macro m(a, b=a, c=2) %}{{ a }}{{ b }}{{ c }}{{ caller(c) if caller }}{% endmacro %}"
    "{% call(x) m(1, c=3) %}{{ x }}{{ m(7) }}{% endcall %}",
    "{{ view.text ~ picture('nut') }}{{ [view.text, 1]|join('<') }}{{ [view.text, picture('nut')]|join('<') }}",
    "{% set a %}{{ view.text }}{% endset %}{{ a }}{{ a|string }}{{ view.text|string }}{{ view|json }}",
    "{{ view.numbers[-1] }}{{ view.numbers[9] }}{{ view.numbers[1:]|length }}",
    "{{ view['constructor'] }}{{ view.unknown }}",
    "{{ 1 if view.numbers == [1, 2, 3] and 2 in view.numbers and 'text' in view and 4 not in view.numbers }}",
    "{% for some in view.numbers|batch(2) %}{{ some|first }}{{ some|last }}{% endfor %}{{ view.text|length }}",
    "{{ '/a'|with_query({'b': view.text, 'c': none, 'd': '1:x,y'}) }}",
    "{{ '/a?b'|with_query({'c': 1}) }} {{ '?'|with_query({}) }}",
    "{% for number in [0, 1, 999, 1000, 12345, 1234567] %}{{ number|counted('point') }}{% endfor %}",
    "{% for name in view.names %}{{ (name ~ ', x' ~ name ~ ' ' ~ name ~ 'y')|say(view.names) }}{% endfor %}",
]


def test_each_construct_has_jinjas_meaning(app, tmp_path):
    view = {"empty": [], "nothing": None, "zero": 0, "numbers": [1, 2, 3], "text": "<b> & 'c'", "names": AWKWARD_NAMES}
    sources = {f"{at}.html": source for at, source in enumerate(CONSTRUCTS)}
    ours, theirs, _ = both_ways(app, tmp_path / "site", [[name, {"view": view}] for name in sources], sources)
    assert theirs == ours


def test_the_compiler_allows_only_filters_that_jinja_has(app):
    assert app.jinja_env.filters.keys() >= FILTERS


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{{ view.name|safe }}", "the filter `safe`"),
        ("{% autoescape false %}{{ view.name }}{% endautoescape %}", "this kind of"),
        ("{{ request.path }}", "`request.path`"),
        ("{{ table }}", "`table`"),
        ("{{ view.name.upper() }}", "a method call"),
        ("{{ view.items }}", "`.items`"),
        ("{{ fleur.CARDS }}", "`fleur.CARDS`, which is not a plain constant"),
        ("{{ view.rounds|join(attribute='a') }}", "the filter `join` with these arguments"),
        ('{% from "support/fields.html" import text %}', "support/fields.html, which is not shared"),
        ("{{ 1 < view.round < 3 }}", "this kind of Compare"),
    ],
)
def test_anything_else_is_refused_by_file_and_line(app, source, cause):
    with pytest.raises(
        TemplateSyntaxError, match=f"fleur/shared/new.html, line 2: a shared template cannot use {cause}"
    ):
        compile_template(app.jinja_env, "fleur/shared/new.html", f"<p>\n{source}")
