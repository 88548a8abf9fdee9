"""A browser's translation leaves the players' names alone."""

from types import SimpleNamespace

from tests.support.tour import tour

NAMES = [f"{word}name" for word in ("Ay", "Bee", "Cee", "Dee", "Ee", "Ef", "Gee", "Aitch")]


def test_no_page_offers_a_name_for_translation(visitor):
    def create(file):
        visitor.sit_down(file)
        return visitor.game

    def record(game, *entries):
        visitor.open(f"/games/{game['id']}").meanwhile(*entries)

    server = SimpleNamespace(create=create, record=record, url="http://localhost", host_path=lambda: "/host/none")
    exposed, protected = {}, 0
    for name, path in tour(server, NAMES).items():
        for text in visitor.open(path).page.body.find_all(string=True) if name != "odds" else ():
            if any(each in text for each in NAMES) and text.parent.name != "script":
                if text.find_parent(translate="no"):
                    protected += 1
                else:
                    exposed[str(text.parent)[:150]] = name
    assert (exposed, protected > 500) == ({}, True)
