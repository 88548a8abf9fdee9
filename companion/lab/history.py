"""What a table's finished games add up to. Every figure keeps its count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from companion.formats.results import Result, result_of
from companion.formats.sheaf import SUSPECT as SUSPECT
from companion.formats.text import person_key
from companion.rules.fleur.rulebook import EVENT_FACES
from companion.rules.replay import Replay
from companion.rules.table import Table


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
    return added_up(map(result_of, finished))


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
    past.deals, past.suspect_held, past.suspect_won = counts["deals"], counts["suspect-held"], counts["suspect-won"]
    return past
