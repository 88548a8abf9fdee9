"""Static files, served from memory under an address that changes whenever any of them does."""

import hashlib
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort, current_app, g, url_for

from companion.web.support import stencils

blueprint = Blueprint("assets", __name__)

# Named here because Windows' registry can give .js the wrong type, and a module would then be refused.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}


def folder(name: str) -> Path:
    """Inside the package when installed from a wheel, and beside it in a clone."""
    package = Path(__file__).resolve().parents[2]
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def files() -> dict[str, bytes]:
    """The sheets in css/ are joined into app.css, to spare a phone the requests."""
    root = folder("static")
    paths = sorted(path for path in root.rglob("*") if path.suffix in _TYPES)
    found = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    found["app.css"] = b"".join(found.pop(name) for name in list(found) if name.startswith("css/"))
    return found


@cache
def _stencils() -> dict[str, str]:
    """The modules that are made from templates, with the template of each."""
    subjects = sorted(path.parent.name for path in folder("templates").glob("*/stencils.html"))
    return {f"js/{subject}/stencils.js": f"{subject}/stencils.html" for subject in subjects}


def names() -> list[str]:
    return [*files(), *_stencils()]


def content(name: str) -> bytes:
    made: dict[str, bytes] = current_app.extensions.setdefault("stencils", {})
    if name in _stencils() and name not in made:
        made[name] = stencils.module(_stencils()[name]).encode()
    return made.get(name) or files()[name]


@cache
def release() -> str:
    """Templates count too, since scripts and styles are written for their markup."""
    templates = (path.read_bytes() for path in sorted(folder("templates").rglob("*.html")))
    return hashlib.sha256(b"".join((*files().values(), *templates))).hexdigest()[:8]


def asset(name: str) -> str:
    """A page names a hundred pictures and files, so their folder's address is built once for it."""
    if "assets" not in g:
        g.assets = url_for("assets.static_file", version=release(), name="app.css").removesuffix("app.css")
    return f"{g.assets}{name}"


@blueprint.after_app_request
def name_the_release(response: Response) -> Response:
    """By this a script tells the app's answers from a proxy's, and learns of an upgrade."""
    response.headers["Companion-Release"] = release()
    return response


@blueprint.get("/static/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    if name not in names():
        abort(404)
    caching = "public, max-age=31536000, immutable" if version == release() else "no-cache"
    return Response(content(name), mimetype=_TYPES[Path(name).suffix], headers={"Cache-Control": caching})


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    return static_file("", "icons/192.png")


@blueprint.get("/robots.txt")
def robots() -> Response:
    return Response("User-agent: *\nDisallow: /\n", mimetype="text/plain")
