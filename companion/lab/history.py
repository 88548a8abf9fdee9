"""What a table's finished games add up to. Every figure keeps its count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from companion.formats.text import name_key
from companion.rules.fleur.moves import Event
from companion.rules.replay import Replay
from companion.rules.sheaf.table import Deal, SheafTable
from companion.rules.table import Table

# The flower that Sheaf's rulebook suspects of dominating.
SUSPECT = "hawthorn"


@dataclass
class Record:
    name: str
    plays: int = 0
    wins: int = 0
    scores: list[int] = field(default_factory=list)

    @property
    def average(self) -> float:
        return sum(self.scores) / len(self.scores)


@dataclass
class History:
    games: Counter[str] = field(default_factory=Counter)
    records: dict[str, dict[str, Record]] = field(default_factory=dict)
    faces: Counter[str] = field(default_factory=Counter)
    # Sheaf rounds with every hand in; those where anyone held Hawthorn; those where a winner did.
    deals: int = 0
    suspect_held: int = 0
    suspect_won: int = 0


def history(finished: Iterable[Replay[Table]]) -> History:
    past = History()
    for game in finished:
        table = game.table
        past.games[table.setup.title] += 1
        records = past.records.setdefault(table.setup.title, {})
        for seat, name in enumerate(table.setup.names):
            record = records.setdefault(name_key(name), Record(name))
            record.plays += 1
            record.wins += seat in table.winners
            record.scores += table.results(seat)
        past.faces.update(step.move.face for step in game.steps if isinstance(step.move, Event))
        if isinstance(table, SheafTable) and SUSPECT in table.setup.deck.by_id:
            for round, deal in enumerate(table.deals, 1):
                _count_suspect(past, deal, table.order_in(round))
    return past


def _count_suspect(past: History, deal: Deal, order: tuple[int, ...]) -> None:
    hands = [hand for hand in deal.hands if hand]
    if all(deal.hands[seat] for seat in order):
        holders = [hand.player for hand in hands if any(card.id == SUSPECT for card in hand.cards)]
        past.deals += 1
        past.suspect_held += bool(holders)
        past.suspect_won += any(deal.points[seat] == max(deal.points) for seat in holders)
