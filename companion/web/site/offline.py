"""What makes the app installable, and some of its pages usable with the server gone."""

import hashlib
import json

from flask import Blueprint, Response, jsonify, render_template, url_for

from companion.rules.words import listed
from companion.web.support.assets import asset, files, release
from companion.web.support.privacy import POLICY
from companion.web.table.screens import all_screens

blueprint = Blueprint("offline", __name__)

_FILES = (
    "app.css",
    "pictures.svg",
    "icons/icon.svg",
    "js/site/site.js",
    "js/support/awake.js",
    "js/support/capable.js",
    "js/support/touch.js",
    "js/support/notices.js",
    "js/support/drafts.js",
)


@blueprint.get("/sw.js")
def service_worker() -> Response:
    """It carries its pages, so it changes, and replaces itself, with any release or deck."""
    pages, used = {"offline": render_template("site/offline.html")}, [*_FILES]
    for name, screens in all_screens().items():
        pages |= {url_for("rules.page", name=name): screens.rules_page(), **screens.offline_pages()}
        used += screens.offline_files
    home = url_for("home.page")
    carried = json.dumps({"pages": pages, "files": list(map(asset, used)), "policy": POLICY, "home": home})
    # Under a path, the origin may have other apps, or other copies of this one.
    cache = f"companion-{hashlib.sha256((release() + carried).encode()).hexdigest()[:12]}{home.removesuffix('/')}"
    script = f"const CACHE = {json.dumps(cache)};\nconst CARRIED = {carried};\n{files()['js/site/worker.js'].decode()}"
    return Response(script, mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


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
