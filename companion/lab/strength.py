"""The findings that a report opens with: what a revised deck changed, and which flowers decide the winner."""

from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest

from companion.lab.simulation import Simulation
from companion.rules.sheaf.deck import Deck, Flower, Milestone
from companion.rules.sheaf.hand import milestone_label
from companion.rules.words import counted, listed

# The flower that the rulebook suspects of dominating.
SUSPECT = "hawthorn"


def changes(deck: Deck, standard: Deck) -> dict[str, str]:
    """Return a sentence for each flower that differs from the standard deck, by its id."""
    found = {}
    for flower in deck.flowers:
        old = standard.by_id.get(flower.id)
        differences = _differences(deck, flower, standard, old) if old else [f"new, {counted(flower.copies, 'card')}"]
        if text := "; ".join(differences):
            found[flower.id] = f"{flower.name}: {text}."
    return found | {old.id: f"{old.name}: taken out." for old in standard.flowers if old.id not in deck.by_id}


def _differences(deck: Deck, flower: Flower, standard: Deck, old: Flower) -> Iterator[str]:
    def worth(own: Deck, milestone: Milestone) -> str:
        return f"{counted(milestone.points, 'point')} for {milestone_label(own, milestone)}"

    if flower.name != old.name:
        yield f"was called {old.name}"
    if flower.copies != old.copies:
        yield f"{counted(flower.copies, 'card')}, was {old.copies}"
    # Milestones that both rows have are left out, so that one put in or taken out does not shift the rest.
    added, removed = _without(flower, old), _without(old, flower)
    for now, was in zip_longest(added, removed):
        if not was:
            yield f"adds {worth(deck, now)}"
        elif not now:
            yield f"drops {worth(standard, was)}"
        elif dict(now.needs) == dict(was.needs):
            yield f"{worth(deck, now)}, was {was.points}"
        else:
            yield f"{worth(deck, now)}, was {worth(standard, was)}"
    if not added and not removed and _terms(flower) != _terms(old):
        yield "its milestones are in another order"


def _terms(flower: Flower) -> list[tuple[dict[str, int], int]]:
    return [(dict(needs), points) for needs, points, _ in flower.milestones]


def _without(flower: Flower, other: Flower) -> list[Milestone]:
    """Return the flower's milestones that `other` does not have."""
    theirs, left = _terms(other), []
    for milestone, terms in zip(flower.milestones, _terms(flower), strict=True):
        if terms in theirs:
            theirs.remove(terms)
        else:
            left.append(milestone)
    return left


def decisive_first(run: Simulation) -> dict[Flower, float]:
    """Return the share of games that each flower decided, highest first."""
    shares = ((flower, share.value if share else 0) for flower, share in run.decides.items())
    return dict(sorted(shares, key=lambda each: -each[1]))


def answer(runs: Sequence[Simulation], changed: Collection[str] = ()) -> list[str]:
    """Say in up to three sentences whether a flower dominates. A second run, if given, is the standard deck's.

    They name the flower that decides most games, and then up to three `changed` ones, or else Hawthorn.
    """
    run, shares = runs[0], decisive_first(runs[0])
    standard = {flower.id: share for other in runs[1:] for flower, share in decisive_first(other).items()}

    def share_of(flower: Flower) -> str:
        before = f" (standard deck: {standard[flower.id]:.1%})" if flower.id in standard else ""
        return f"{shares[flower]:.1%}{before}"

    top, *rest = shares
    asked = [f"{flower.name} decides {share_of(flower)}" for flower in rest if flower.id in (changed or {SUSPECT})]
    finding = (
        f"{top.name} decides the winner most often: without its combos, someone else would win {share_of(top)} of them."
    )
    if not shares[top]:
        finding = "no flower's combos decide the winner."
    sentences = [f"In {counted(run.games, 'simulated game')} of {run.players} players, {finding}"]
    if asked and shares[top]:
        sentences.append(f"{listed(asked[:3])}.")
    sentences.append("This assumes greedy players, who take the best swap in sight and never plan ahead.")
    return sentences
