"""What makes the scorer and the rules installable and usable with the server gone."""

import hashlib
import json

from flask import Blueprint, Response, jsonify, render_template

from companion.web import rulebooks, scorer
from companion.web.assets import asset, files, release
from companion.web.privacy import POLICY

blueprint = Blueprint("offline", __name__)

_FILES = (
    "app.css",
    "pictures.svg",
    "icons/icon.svg",
    "js/site.js",
    "js/scorer.js",
    "js/picker.js",
    "js/sheaf.js",
)


@blueprint.get("/sw.js")
def service_worker() -> Response:
    """It carries its pages, so it changes, and replaces itself, with any release or deck."""
    pages = {
        "/sheaf": scorer.shell(),
        "/rules/sheaf": rulebooks.sheaf(),
        "/rules/fleur": rulebooks.fleur(),
        "offline": render_template("offline.html"),
    }
    carried = json.dumps({"pages": pages, "files": list(map(asset, _FILES)), "policy": POLICY})
    name = hashlib.sha256((release() + carried).encode()).hexdigest()[:12]
    script = f'const CACHE = "companion-{name}";\nconst CARRIED = {carried};\n{files()["js/worker.js"].decode()}'
    return Response(script, mimetype="text/javascript", headers={"Cache-Control": "no-cache"})


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    response = jsonify(
        name="Petal Companion",
        short_name="Petal",
        description="Keeps score for La Petite Fleur and Sheaf, and explains every point.",
        start_url="/",
        display="standalone",
        background_color="#faf4e6",
        theme_color="#faf4e6",
        shortcuts=[{"name": "Score a Sheaf hand", "url": "/sheaf"}],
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
