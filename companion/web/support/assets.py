"""Static files and compiled templates, served from memory under an address that changes whenever any of them does.

Flask's own static route reads the disk on each request, so an upgrade in place would mix two releases in one page.
"""

import gzip
import hashlib
from functools import cache
from pathlib import Path

import brotli
from flask import Blueprint, Response, abort, current_app, g, request, url_for

from companion.formats.games import FORMATS
from companion.web.support.compiler import compile_template, is_shared

blueprint = Blueprint("assets", __name__)

RELEASE_HEADER = "Companion-Release"
# The types are named here because Windows' registry can give .js the wrong one, and a module would then be refused.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}


def folder(name: str) -> Path:
    """Finds `static` or `templates`: inside the package when installed from a wheel, and beside it in a clone."""
    package = Path(__file__).resolve().parents[2]
    return package / name if (package / name).is_dir() else package.parent / name


@cache
def files() -> dict[str, bytes]:
    """Returns every file by its name. The style sheets are joined into app.css, to spare a phone the requests."""
    root = folder("static")
    paths = sorted(path for path in root.rglob("*") if path.suffix in _TYPES)
    found = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
    found["app.css"] = b"".join(found.pop(name) for name in list(found) if name.startswith("css/"))
    return found | _compiled_templates()


@cache
def _templates() -> dict[str, str]:
    root = folder("templates")
    paths = sorted(root.rglob("*.html"))
    return {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def _compiled_templates() -> dict[str, bytes]:
    """Compiles each game's shared templates into js/<game>/templates.js, and all others into that of js/support."""
    runtime = 'import * as $ from "../support/jinja.js";\n'
    modules = {"support": runtime}
    for name, source in _templates().items():
        if is_shared(name):
            subject = name.partition("/")[0]
            subject = subject if subject in FORMATS else "support"
            modules.setdefault(subject, f'{runtime}import "../support/templates.js";\n')
            modules[subject] += compile_template(current_app.jinja_env, name, source)
    return {f"js/{subject}/templates.js": code.encode() for subject, code in modules.items()}


@cache
def release() -> str:
    """Returns a digest of the files. Templates count too, since scripts and styles are written for their markup."""
    return hashlib.sha256(b"".join(files().values()) + "".join(_templates().values()).encode()).hexdigest()[:8]


def asset(name: str) -> str:
    """Returns a file's address. A page names a hundred, so their folder's address is built once for each request."""
    if "assets" not in g:
        g.assets = url_for("assets.static_file", version=release(), name="app.css").removesuffix("app.css")
    return f"{g.assets}{name}"


@blueprint.after_app_request
def name_the_release(response: Response) -> Response:
    """Adds the header by which a script tells the app's answers from a proxy's, and learns of an upgrade."""
    response.headers[RELEASE_HEADER] = release()
    return response


@blueprint.get("/static/<version>/<path:name>")
def static_file(version: str, name: str) -> Response:
    if name not in files():
        abort(404)
    caching = "public, max-age=31536000, immutable" if version == release() else "no-cache"
    response = Response(files()[name], mimetype=_TYPES[Path(name).suffix], headers={"Cache-Control": caching})
    if not name.endswith(".png") and (encoding := request.accept_encodings.best_match(("br", "gzip"))):
        response.data, response.content_encoding = _compressed(name, encoding), encoding
    return response


@cache
def _compressed(name: str, encoding: str) -> bytes:
    """Compresses a file once. Flask-Compress would do it for every request, and has no cache for one route alone."""
    return bytes(brotli.compress(files()[name], quality=9)) if encoding == "br" else gzip.compress(files()[name])


@blueprint.get("/favicon.ico")
def favicon() -> Response:
    return static_file("", "icons/192.png")


@blueprint.get("/robots.txt")
def robots() -> Response:
    return Response("User-agent: *\nDisallow: /\n", mimetype="text/plain")
