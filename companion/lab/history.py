"""What a table's finished games add up to. Every figure keeps its count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from companion.formats.results import Result
from companion.formats.text import person_key
from companion.rules.fleur.rulebook import EVENT_FACES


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


def added_up(results: Iterable[Result]) -> History:
    past, counts, key_of = History(), Counter[str](), cache(person_key)
    for result in results:
        past.games[result.title] += 1
        records = past.records.setdefault(result.title, {})
        for player in result.players:
            key = key_of(player.name)
            record = records.get(key) or records.setdefault(key, Record(player.name))
            record.plays += 1
            record.wins += player.winner
            record.scores += player.results
        counts.update(result.counts)
    past.faces.update({name: count for name, count in counts.items() if name in EVENT_FACES})
    return past
