"""The served deck's cards, to print and cut out."""

from flask import render_template

from companion.web.support.services import services


def page() -> str:
    cards = [(flower, copy) for flower in services().deck.flowers for copy in range(flower.copies)]
    return render_template("sheaf/cards.html", cards=cards)
