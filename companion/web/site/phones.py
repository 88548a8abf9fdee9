"""Moving a browser's games and remembered Friends to a new phone."""

from datetime import timedelta

from flask import g, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadSignature, TimestampSigner

from companion.formats.limits import UserError
from companion.store import browsers
from companion.web.support.browser import browser_blueprint
from companion.web.support.links import link_for_phones
from companion.web.support.responses import see_other
from companion.web.support.services import services, signing_key

blueprint = browser_blueprint("phones")

_MOVING_TIME = timedelta(days=1)


@blueprint.get("/new-phone")
def new_phone() -> str:
    link = link_for_phones(url_for(".bring", token=_signer().sign(g.browser).decode()))
    return render_template("site/new_phone.html", link=link)


@blueprint.route("/bring/<token>", methods=["GET", "POST"])
def bring(token: str) -> ResponseReturnValue:
    try:
        source = _signer().unsign(token, int(_MOVING_TIME.total_seconds())).decode()
    except BadSignature:
        raise UserError("This link is over a day old, or was cut short. Show a new one on the old phone.") from None
    # Opening the link changes nothing, since chat apps open links to preview them.
    if request.method != "POST":
        return render_template("site/bring.html")
    games, friends = browsers.copy(services().database, source, g.browser)
    return see_other(url_for("past.own_games", brought=games, friends=friends))


def _signer() -> TimestampSigner:
    return TimestampSigner(signing_key(), salt="new-phone")
