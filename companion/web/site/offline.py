"""What makes the app installable, and some of its pages usable with the server gone."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence

from flask import Blueprint, Response, jsonify, render_template, url_for

from companion.rules.words import listed
from companion.web.support.assets import asset, files, release
from companion.web.support.privacy import POLICY
from companion.web.table.screens import all_screens

blueprint = Blueprint("offline", __name__)

_FILES = ("app.css", "pictures.svg", "icons/icon.svg", "js/site/site.js")


@blueprint.get("/sw.js")
def service_worker() -> Response:
    pages = {path: draw() for path, draw in carried_pages().items()}
    script = worker(pages, POLICY, otherwise=render_template("site/offline.html"))
    return Response(script, mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


def carried_pages() -> dict[str, Callable[[], str]]:
    """How to draw each page that works without the server, by its address."""
    pages: dict[str, Callable[[], str]] = {}
    for name, screens in all_screens().items():
        pages |= {url_for("rules.page", name=name): screens.rules_page, **screens.offline_pages()}
    return pages


def worker(pages: Mapping[str, str], policy: str, otherwise: str = "", more_files: Sequence[str] = ()) -> str:
    """It carries its pages, so it changes, and replaces itself, with any release or deck."""
    own = (name for screens in all_screens().values() for name in screens.offline_files)
    used = [*_FILES, *(name for name in files() if name.startswith("js/support/")), *more_files, *own]
    carried = json.dumps({"pages": pages, "otherwise": otherwise, "files": list(map(asset, used)), "policy": policy})
    digest = hashlib.sha256((release() + carried).encode()).hexdigest()[:12]
    return f'const DIGEST = "{digest}";\nconst CARRIED = {carried};\n{files()["js/site/worker.js"].decode()}'


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    games = all_screens().values()
    response = jsonify(
        name="Petal Companion",
        short_name="Petal",
        description=f"Keeps score for {listed(game.setup.title for game in games)}, and explains every point.",
        start_url=url_for("home.page"),
        display="standalone",
        background_color="#faf4e6",
        theme_color="#faf4e6",
        shortcuts=[{"name": name, "url": url_for(page)} for game in games for name, page in game.shortcuts.items()],
        icons=[
            {
                "src": asset(f"icons/{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in (192, 512)
        ],
    )
    response.mimetype = "application/manifest+json"
    response.headers["Cache-Control"] = "max-age=3600"
    return response
