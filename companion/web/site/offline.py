"""The service worker and the manifest, which make the app installable and some pages work without the server."""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import partial

from flask import Blueprint, Response, current_app, jsonify, render_template, url_for

from companion.rules.words import listed
from companion.web.site import rules
from companion.web.support.assets import asset, files, release
from companion.web.support.privacy import POLICY
from companion.web.table import pad
from companion.web.table.screens import all_screens

blueprint = Blueprint("offline", __name__)


@blueprint.get("/sw.js")
def service_worker() -> Response:
    pages = {path: render() for path, render in offline_pages().items()}
    script = worker(pages, POLICY, otherwise=render_template("site/offline.html"))
    return Response(script, mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


def offline_pages() -> dict[str, Callable[[], str]]:
    """Returns a function that renders each page that works without the server, by its address."""
    pages: dict[str, Callable[[], str]] = {}
    for name, screens in all_screens().items():
        pages[url_for("rules.page", name=name)] = partial(rules.page, name)
        for page in screens.offline_pages:
            pages[url_for(page.endpoint)] = page.render
        if screens.pad:
            pages[url_for("pad.page", name=name)] = partial(pad.page, name)
    return pages


def worker(pages: Mapping[str, str], policy: str, otherwise: str = "") -> str:
    """Writes the service worker. It holds its pages, so a new release or deck makes a new worker that replaces it."""
    used = [name for name in files() if not name.endswith((".png", "worker.js"))]
    # Other apps may share the origin, and their pages must not pass for a proxy's.
    starts = {rule.rule.split("/")[1] for rule in current_app.url_map.iter_rules() if otherwise}
    folders = sorted(start for start in starts if start != "api" and "<" not in start)
    named = {"pages": pages, "otherwise": otherwise, "folders": folders, "policy": policy}
    carried = json.dumps(named | {"files": list(map(asset, used))})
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
        shortcuts=[
            {"name": page.label, "url": url_for(page.endpoint)} for game in games for page in game.offline_pages
        ],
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
