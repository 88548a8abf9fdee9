import gzip

import brotli
import pytest

from companion.web.support.assets import files, release


def fetch(app, name, accepted=""):
    return app.test_client().get(f"/static/{release()}/{name}", headers={"Accept-Encoding": accepted})


@pytest.mark.parametrize(
    ("accepted", "encoding", "decompress"),
    [
        ("gzip, deflate, br", "br", brotli.decompress),
        ("gzip, deflate", "gzip", gzip.decompress),
        ("br;q=0, gzip", "gzip", gzip.decompress),
        ("", None, bytes),
    ],
)
def test_a_static_file_comes_in_an_encoding_that_the_browser_takes(app, accepted, encoding, decompress):
    response = fetch(app, "app.css", accepted)
    assert (response.content_encoding, response.headers["Vary"]) == (encoding, "Accept-Encoding")
    assert decompress(response.data) == files()["app.css"]


def test_only_scripts_and_styles_go_without_a_pages_headers(app):
    names = ("app.css", "js/table/table.js", "pictures.svg", "js/missing.js")
    responses = [*(fetch(app, name) for name in names), app.test_client().get("/sw.js")]
    assert ["Content-Security-Policy" in each.headers for each in responses] == [False, False, True, True, True]
    assert {each.headers["X-Content-Type-Options"] for each in responses} == {"nosniff"}
