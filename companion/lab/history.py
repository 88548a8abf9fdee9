"""Statistics over finished games, for the History page."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from companion.formats.results import Result
from companion.formats.text import person_key
from companion.rules.fleur.rulebook import EVENT_FACES


@dataclass
class Record:
    """One player's results in one of the games."""

    name: str
    plays: int = 0
    wins: int = 0
    scores: list[int] = field(default_factory=list)

    @property
    def average(self) -> float:
        return sum(self.scores) / len(self.scores)


@dataclass
class History:
    """The number of games and the players' records, each by game title, and the Event die's rolls by face."""

    games: Counter[str] = field(default_factory=Counter)
    records: dict[str, dict[str, Record]] = field(default_factory=dict)
    faces: Counter[str] = field(default_factory=Counter)


def history_of(results: Iterable[Result]) -> History:
    """Add up finished games. Names with the same `person_key` count as one player."""
    history = History()
    counts = Counter[str]()
    key_of = cache(person_key)
    for result in results:
        history.games[result.title] += 1
        records = history.records.setdefault(result.title, {})
        for player in result.players:
            key = key_of(player.name)
            if key not in records:
                records[key] = Record(player.name)
            record = records[key]
            record.plays += 1
            record.wins += player.winner
            record.scores += player.results
        counts.update(result.counts)
    # Results that earlier releases stored hold other counts too.
    history.faces.update({name: count for name, count in counts.items() if name in EVENT_FACES})
    return history
