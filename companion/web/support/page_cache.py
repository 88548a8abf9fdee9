"""Rendered pages, kept so that the phones at one table cost one rendering between them."""

import threading
from collections.abc import Callable, Hashable

from cachetools import LRUCache
from flask import Response
from flask_wtf.csrf import generate_csrf

from companion.web.support.markup import OWN_FIELDS, own_fields

# Both limits are in bytes. A table's page has 30,000 to 60,000.
_CAPACITY = 4_000_000
_LARGEST = 200_000


class PageCache:
    """Keeps each page cut at its forms' CSRF tokens and tap keys. Every phone gets its own in the gaps."""

    def __init__(self) -> None:
        self._pages: LRUCache[Hashable, list[bytes]] = LRUCache(_CAPACITY, getsizeof=lambda page: sum(map(len, page)))
        self._lock = threading.Lock()

    def page(self, key: Hashable, render: Callable[[], Response]) -> Response:
        """Returns the page kept under `key`, or else renders it. The key must hold all else that it depends on."""
        with self._lock:
            pieces = self._pages.get(key)
        if pieces:
            first, *others = pieces
            return Response(first + b"".join(own_fields().encode() + piece for piece in others), mimetype="text/html")
        response = render()
        if response.status_code == 200 and (response.content_length or 0) <= _LARGEST:
            self._keep(key, OWN_FIELDS.split(response.get_data(as_text=True)))
        return response

    def _keep(self, key: Hashable, pieces: list[str]) -> None:
        # A token that was written in any other way would reach other phones.
        if not any(generate_csrf() in piece for piece in pieces):
            with self._lock:
                # As text, a page with one emoji in it would take four bytes for every character.
                self._pages[key] = [piece.encode() for piece in pieces]
