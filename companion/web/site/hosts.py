"""Whose list a page is about: this browser's or, with the host's token, everyone's."""

import hmac

from flask import abort, g

from companion.store.tokens import host_tokens
from companion.web.support.services import services


def list_owner(token: str | None) -> str | None:
    """The browser, or None for the host. An unknown token has no such page."""
    if token is None:
        return str(g.browser)
    if not any(hmac.compare_digest(token.encode(), known.encode()) for known in host_tokens(services().database)):
        abort(404)
    return None
