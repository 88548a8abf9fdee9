"""Whole games of Sheaf, played by the rules under one stated strategy."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from math import sqrt
from typing import NamedTuple

from companion.formats.limits import UserError
from companion.rules.sheaf.deck import FLOWER_POINT, HAND_SIZE, LAST_DISCARD, Deck, Flower, Reading
from companion.rules.sheaf.rows import Row, rows_of

STRATEGY = (
    "Greedy: take the swap that gains most; if none gains, draw and discard the card that is missed least. "
    "Equal choices are settled at random."
)
_Z_95 = 1.96


class Estimate(NamedTuple):
    """A figure with its 95% confidence interval."""

    value: float
    low: float
    high: float


# For each flower, this holds the number of hands that held it, and how often such a hand won.
ByFlower = dict[Flower, tuple[int, Estimate | None]]


class SimulatedGame(NamedTuple):
    """One game: each seat's first and last hand, packed, its score, and the number of turns."""

    dealt: list[int]
    hands: list[int]
    totals: list[int]
    turns: int


@dataclass
class Ratio:
    """Estimates the ratio of two sums over games. Games are the independent samples, not the hands in them."""

    games: int = 0
    top: float = 0
    bottom: float = 0
    top_squared: float = 0
    bottom_squared: float = 0
    product: float = 0

    def add(self, top: float, bottom: float = 1) -> None:
        self.games += bottom > 0
        self.top += top
        self.bottom += bottom
        self.top_squared += top * top
        self.bottom_squared += bottom * bottom
        self.product += top * bottom

    def _variance(self, value: float) -> float:
        spread = self.top_squared - 2 * value * self.product + value * value * self.bottom_squared
        return max(spread, 0) / self.bottom**2 * self.games / max(self.games - 1, 1)

    def mean(self) -> Estimate:
        value = self.top / self.bottom
        margin = _Z_95 * sqrt(self._variance(value))
        return Estimate(value, value - margin, value + margin)

    def share(self) -> Estimate | None:
        """Return the ratio with Wilson's interval on the effective sample size, which stays valid near 0 and 1."""
        if not self.bottom:
            return None
        value = self.top / self.bottom
        variance = self._variance(value)
        size = value * (1 - value) / variance if variance > 1e-12 else self.games
        pull = _Z_95**2 / size
        centre = (value + pull / 2) / (1 + pull)
        margin = _Z_95 * sqrt((value * (1 - value) + pull / 4) / size) / (1 + pull)
        return Estimate(value, max(centre - margin, 0), min(centre + margin, 1))


@dataclass(frozen=True)
class Simulation:
    games: int
    players: int
    seed: int
    score: Estimate
    turns: Estimate
    ties: Estimate | None
    seats: list[Estimate | None]
    # `holders` goes by the hands that players ended with, and `dealt` by those that they were dealt.
    holders: ByFlower
    dealt: ByFlower = field(default_factory=dict)
    # The share of games in which each flower decided the winner.
    decides: dict[Flower, Estimate | None] = field(default_factory=dict)


def check_supply(deck: Deck, players: int) -> None:
    if deck.size < (needed := players * HAND_SIZE + LAST_DISCARD):
        raise UserError(f"{players} players need {needed} cards to finish a game, and this deck has {deck.size}.")


def simulate(
    deck: Deck,
    reading: Reading,
    games: int,
    players: int,
    seed: int,
    progress: Callable[[], None] = lambda: None,
) -> Simulation:
    """Play that many games with the greedy strategy, and return their statistics.

    The same seed gives the same games. `progress` is called after each. A shared win is split between the winners, so a
    fair share is 1 / players.
    """
    score, turns, ties = Ratio(), Ratio(), Ratio()
    seats = [Ratio() for _ in range(players)]
    holders, dealt, decided = ({row: Ratio() for row in rows_of(deck).rows} for _ in range(3))
    for game in play_games(deck, reading, games, players, seed):
        best = max(game.totals)
        winners = game.totals.count(best)
        wins = [(total == best) / winners for total in game.totals]
        score.add(sum(game.totals), players)
        turns.add(game.turns)
        ties.add(winners > 1)
        for seat, win in zip(seats, wins, strict=True):
            seat.add(win)
        for ratios, hands in ((holders, game.hands), (dealt, game.dealt)):
            for row, ratio in ratios.items():
                held = [win for hand, win in zip(hands, wins, strict=True) if hand & row.own]
                ratio.add(sum(held), len(held))
        for row, ratio in decided.items():
            ratio.add(_decides(row, game, reading))
        progress()
    return Simulation(
        games,
        players,
        seed,
        score=score.mean(),
        turns=turns.mean(),
        ties=ties.share(),
        seats=[seat.share() for seat in seats],
        holders=_by_flower(holders),
        dealt=_by_flower(dealt),
        decides={row.flower: ratio.share() for row, ratio in decided.items()},
    )


def _by_flower(ratios: dict[Row, Ratio]) -> ByFlower:
    return {row.flower: (int(ratio.bottom), ratio.share()) for row, ratio in ratios.items()}


def _decides(row: Row, game: SimulatedGame, reading: Reading) -> bool:
    """Whether every winner would lose, with the same hands, if this flower's milestones were worth nothing."""
    without = [
        total - (row.points(row.sets(hand), reading) - FLOWER_POINT)
        for hand, total in zip(game.hands, game.totals, strict=True)
    ]
    return (max(game.totals), max(without)) not in zip(game.totals, without, strict=True)


def play_games(deck: Deck, reading: Reading, games: int, players: int, seed: int) -> Iterator[SimulatedGame]:
    check_supply(deck, players)
    rows, chance = rows_of(deck), random.Random(seed)
    total = cache(lambda hand: rows.total(hand, reading))
    cards = [row.unit for row in rows.rows for _ in range(row.flower.copies)]
    for _ in range(games):
        pile = chance.sample(cards, len(cards))
        hands = [[pile.pop() for _ in range(HAND_SIZE)] for _ in range(players)]
        yield _play(pile, hands, total, chance)


def _play(pile: list[int], hands: list[list[int]], total: Callable[[int], int], chance: random.Random) -> SimulatedGame:
    """Play one game. It always ends, since every swap raises a score that no draw lowers, and every draw discards."""

    def best_trade(hand: list[int], offered: list[int]) -> tuple[int, int, int]:
        packed = sum(hand)
        trades = [(total(packed - give + take), give, take) for give in set(hand) for take in set(offered)]
        most = max(trades)[0]
        return chance.choice(sorted(trade for trade in trades if trade[0] == most))

    dealt = [sum(hand) for hand in hands]
    discards: list[int] = []
    turns = 0
    while len(discards) < LAST_DISCARD:
        hand = hands[turns % len(hands)]
        turns += 1
        after, give, take = best_trade(hand, discards) if discards else (0, 0, 0)
        if after > total(sum(hand)):
            discards.remove(take)
            hand.append(take)
        else:
            hand.append(pile.pop())
            _, give, _ = best_trade(hand, [0])
        hand.remove(give)
        discards.append(give)
    packed = [sum(hand) for hand in hands]
    return SimulatedGame(dealt, packed, [total(hand) for hand in packed], turns)
