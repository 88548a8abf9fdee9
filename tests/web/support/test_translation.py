"""A browser's translation leaves the players' names alone."""

from tests.support.tour import InProcess, tour

NAMES = [f"{word}name" for word in ("Ay", "Bee", "Cee", "Dee", "Ee", "Ef", "Gee", "Aitch")]


def test_no_page_offers_a_name_for_translation(visitor):
    exposed, protected = {}, 0
    for name, path in tour(InProcess(visitor), NAMES).items():
        for text in visitor.open(path).page.body.find_all(string=True) if name != "odds" else ():
            if any(each in text for each in NAMES) and text.parent.name != "script":
                if text.find_parent(translate="no"):
                    protected += 1
                else:
                    exposed[str(text.parent)[:150]] = name
    assert (exposed, protected > 500) == ({}, True)
