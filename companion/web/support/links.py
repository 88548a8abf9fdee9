"""Links for another phone, with their QR codes."""

from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from companion import network


class Link(NamedTuple):
    url: str
    reachable: bool

    @property
    def code(self) -> Markup:
        return Markup(segno.make_qr(self.url).svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))


def link_for_phones(path: str) -> Link:
    """Makes a link that another phone can open. It replaces localhost, which on a phone would mean the phone."""
    opened = urlsplit(request.host_url)
    host = opened.hostname or ""
    if not (network.is_loopback(host) or network.is_everywhere(host)):
        return Link(request.host_url.rstrip("/") + path, True)
    # Servers give the address that they listen on as their name.
    bound = request.environ.get("SERVER_NAME", "")
    addresses = [] if bound != "localhost" and network.is_loopback(bound) else network.local_addresses()
    return Link(network.origin(next(iter(addresses), host), opened.port, request.scheme) + path, bool(addresses))
