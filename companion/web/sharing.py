"""Links and QR codes: joining a table, watching it, and moving to a new phone."""

from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import Blueprint, current_app, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature, TimestampSigner
from markupsafe import Markup

from companion import network
from companion.formats.limits import Refusal
from companion.store import browsers
from companion.web.moves import find_game, render_table
from companion.web.services import services

blueprint = Blueprint("sharing", __name__)

_MOVING_TIME = timedelta(days=1)


class Link(NamedTuple):
    url: str
    reachable: bool

    @property
    def code(self) -> Markup:
        return Markup(segno.make_qr(self.url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def link_for_phones(path: str) -> Link:
    """The host may have opened the page as localhost, which on a phone would mean the phone."""
    opened = urlsplit(request.host_url)
    host = opened.hostname or ""
    if not (network.is_loopback(host) or network.is_everywhere(host)):
        return Link(request.host_url.rstrip("/") + path, True)
    # Servers give the address that they listen on as their name.
    bound = request.environ.get("SERVER_NAME", "")
    addresses = [] if bound != "localhost" and network.is_loopback(bound) else network.local_addresses()
    return Link(network.origin(next(iter(addresses), host), opened.port, request.scheme) + path, bool(addresses))


@blueprint.get("/games/<id>/share")
def share(id: str) -> str:
    game = find_game(id)
    play, watch = link_for_phones(f"/games/{id}"), link_for_phones(f"/watch/{game.row.watch}")
    return render_table("share.html", game, play_link=play, watch_link=watch)


@blueprint.get("/new-phone")
def new_phone() -> str:
    return render_template("new_phone.html", link=link_for_phones(f"/bring/{_signer().sign(g.browser).decode()}"))


@blueprint.route("/bring/<token>", methods=["GET", "POST"])
def bring(token: str) -> ResponseReturnValue:
    try:
        source = _signer().unsign(token, int(_MOVING_TIME.total_seconds())).decode()
    except BadSignature:
        raise Refusal("This link is over a day old, or was cut short. Show a new one on the old phone.") from None
    # Opening the link changes nothing, since chat apps open links to preview them.
    if request.method != "POST":
        return render_template("bring.html")
    browsers.copy(services().database, source, g.browser)
    return redirect("/past", 303)


def _signer() -> TimestampSigner:
    return TimestampSigner(str(current_app.secret_key), salt="new-phone")
