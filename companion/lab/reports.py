"""Odds and simulations laid out for reading: as JSON, or as rows with a column for each deck."""

from collections.abc import Sequence
from typing import Any

from companion.formats.deckfile import deck_title
from companion.lab.odds import Extreme, Odds
from companion.lab.simulation import STRATEGY, ByFlower, Estimate, Simulation
from companion.rules.words import counted

Rows = list[tuple[str, list[str]]]


def percent(share: float) -> str:
    """Format a share, with more decimals if it is small, so that a possible outcome never reads as 0%."""
    if share >= 0.01 or not share:
        return f"{share:.1%}"
    return f"{share:.2%}" if share >= 0.0001 else "<0.01%"


def titles(decks: Sequence[Odds]) -> list[str]:
    return [deck_title(each.deck) for each in decks]


def summary_rows(decks: Sequence[Odds]) -> Rows:
    return [
        ("Cards", [f"{each.deck.size}" for each in decks]),
        ("Different hands", [f"{each.hands:,}" for each in decks]),
        ("Deals", [f"{each.deals:,}" for each in decks]),
        ("Scores", [f"{each.worst.total} to {each.best.total}" for each in decks]),
        ("Mean score", [f"{each.mean:.3f}" for each in decks]),
    ]


def score_shares(decks: Sequence[Odds]) -> dict[int, list[float]]:
    """Return the share of deals that make each score, for each deck."""
    totals = sorted({total for each in decks for total in each.distribution})
    return {total: [each.distribution.get(total, 0) / each.deals for each in decks] for total in totals}


def score_rows(shares: dict[int, list[float]]) -> Rows:
    return [(str(total), [percent(share) for share in row]) for total, row in shares.items()]


def milestone_rows(decks: Sequence[Odds]) -> Rows:
    rows: dict[tuple[str, int], list[str]] = {}
    for column, each in enumerate(decks):
        seen: list[str] = []
        for flower, label, points, met, _ in each.milestones:
            # Two milestones of one flower may need the same cards, so the key includes which of them this is.
            name = f"{flower.name}: {label}"
            seen.append(name)
            cells = rows.setdefault((name, seen.count(name)), ["-"] * len(decks))
            cells[column] = f"{counted(points, 'point')}, {percent(met / each.deals)}"
    return [(name, cells) for (name, _), cells in rows.items()]


def write_report(odds: Odds, simulation: Simulation | None) -> dict[str, Any]:
    return {
        "deck": odds.deck.name,
        "rulings": odds.reading._asdict(),
        "hands": odds.hands,
        "deals": odds.deals,
        "min": odds.worst.total,
        "max": odds.best.total,
        "mean": odds.mean,
        "distribution": {str(total): deals for total, deals in odds.distribution.items()},
        "best": _extreme(odds.best),
        "worst": _extreme(odds.worst),
        "milestones": [
            {"flower": flower.id, "text": label, "points": points, "deals": met, "deals_with_flower": held}
            for flower, label, points, met, held in odds.milestones
        ],
    } | ({"simulation": _simulation(simulation)} if simulation else {})


def _extreme(extreme: Extreme) -> dict[str, Any]:
    examples = [[card.id for card in cards] for cards in extreme.examples]
    return {"total": extreme.total, "hands": extreme.hands, "examples": examples}


def _simulation(run: Simulation) -> dict[str, Any]:
    return {
        "games": run.games,
        "players": run.players,
        "seed": run.seed,
        "strategy": STRATEGY,
        "score": _estimate(run.score),
        "turns": _estimate(run.turns),
        "ties": _estimate(run.ties),
        "seat_wins": [_estimate(seat) for seat in run.seats],
        "holder_wins": _by_flower(run.holders),
        "dealt_wins": _by_flower(run.dealt),
        "decides": {flower.id: _estimate(share) for flower, share in run.decides.items()},
    }


def _by_flower(figures: ByFlower) -> dict[str, Any]:
    return {flower.id: {"hands": hands, "wins": _estimate(wins)} for flower, (hands, wins) in figures.items()}


def _estimate(estimate: Estimate | None) -> dict[str, float] | None:
    return estimate._asdict() if estimate else None
