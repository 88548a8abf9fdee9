"""Choosing which copy of a game counts."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.play.listing import listed
from companion.play.overview import summaries
from companion.store import games
from companion.store.tokens import new_token
from companion.web.site.hosts import list_owner
from companion.web.support.browser import personal
from companion.web.support.responses import see_other
from companion.web.support.services import services

blueprint = personal("copies")


@blueprint.route("/games/<id>/copies", methods=["GET", "POST"])
@blueprint.route("/host/<token>/copies/<id>", methods=["GET", "POST"])
def question(id: str, token: str | None = None) -> ResponseReturnValue:
    """Asks about this copy and the others on the same list. `count` is the id of the one chosen, or else `both`."""
    library, owner = services().library, list_owner(token)
    rows = listed(library, owner, library.head(id).uid)
    heads = {head.id: head for row in rows for head in (row.head, *row.copies)}
    choice = request.form.get("count", "")
    # A second tap on Both finds no copies left.
    if id in heads and len(heads) > 1:
        if choice == "both":
            games.count_apart(library.database, id, new_token())
        elif choice in heads:
            games.count_instead(library.database, choice, list(heads))
        else:
            this, *others = summaries(library, [heads.pop(id), *heads.values()], with_latest=True)
            return render_template("site/copies.html", this=this, others=others, counted=rows[0].head.id)
    if token:
        return see_other(url_for("past.all_games", token=token))
    return see_other(url_for("play.table", id=choice if choice in heads else id))
