"""The pages that need no server, as static files that work under any path.

They are the app's own pages, rendered with a relative `url_for`, so there is no second set of templates.
"""

from collections.abc import Callable, Iterator
from functools import partial
from posixpath import relpath
from typing import Any, NamedTuple

from flask import Flask, g, render_template, url_for

from companion.web.site import offline, rules
from companion.web.support.assets import asset, files
from companion.web.support.privacy import POLICY
from companion.web.table.screens import all_screens


class Published(NamedTuple):
    """The template global `published`, which is set only for a static site."""

    # A page cannot forbid its own framing, and browsers complain if it tries.
    policy: str = POLICY.removesuffix("; frame-ancestors 'none'")
    maker: str = "Petal Companion"


def site_files(app: Flask) -> Iterator[tuple[str, bytes]]:
    """Yields the path and content of each file. This changes the app, which cannot serve requests afterwards."""
    served_at = app.url_for

    def relative(endpoint: str, /, **values: Any) -> str:
        path = served_at(endpoint, **values).partition("?")[0]
        return path if "folder" not in g else relpath(path, g.folder) + ("" if "." in path.rpartition("/")[2] else "/")

    def rendered_in(folder: str, render: Callable[[], str]) -> str:
        with app.test_request_context():
            g.folder = folder
            return render()

    app.url_for = app.jinja_env.globals["url_for"] = relative  # type: ignore[method-assign, assignment]
    app.jinja_env.globals["published"] = Published()
    with app.test_request_context():
        pages: dict[str, Callable[[], str]] = {
            "/": lambda: render_template("site/published.html"),
            **offline.offline_pages(),
        }
        for name, screens in all_screens().items():
            pages |= {url_for(page.endpoint): page.render for page in screens.published_pages}
            pages[url_for("rules.blank_sheet", name=name)] = partial(rules.blank_sheet, name)
        static = {asset(name).removeprefix("/"): content for name, content in files().items()}
    texts = {f"{path.strip('/')}/".removeprefix("/"): rendered_in(path, render) for path, render in pages.items()}
    yield from ((f"{folder}index.html", text.encode()) for folder, text in texts.items())
    yield from static.items()
    yield "sw.js", rendered_in("/", lambda: offline.worker(texts, Published().policy)).encode()
    yield "manifest.webmanifest", rendered_in("/", lambda: offline.manifest().get_data(as_text=True)).encode()
