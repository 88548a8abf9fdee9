"""Everyone's score with its reasons, as the result, "If it ended now" and the printout show it."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.rules.fleur.final import CharacterBonus, Majority, tied_seats
from companion.rules.fleur.knowing import Known
from companion.rules.fleur.moves import Buy, Coin, Event, Invite, Placement, Trade
from companion.rules.fleur.rounds import Round, played_rounds, tracked
from companion.rules.fleur.rulebook import TALLIES
from companion.rules.fleur.sources import Source, explained, played
from companion.rules.fleur.table import FleurTable
from companion.rules.replay import Replay
from companion.rules.scoring import Line, Score, places
from companion.rules.words import listed
from companion.web.fleur.charts import Race, Segment, bars, race

_PICTURES = {"friend": "friends", "event": "event", "steps": "friendship", "recount": "pencil", "count": "pencil"}
_PLACES = {Coin: "coins", Buy: "cards", Event: "event", Trade: "trade", Invite: "friends"}


class Tie(NamedTuple):
    seats: list[int]
    text: str
    # Whether all their Garden Friends are known.
    counted: bool


class Standings(NamedTuple):
    scores: Sequence[Score]
    places: Sequence[int]
    with_bonuses: bool
    tie_for_first: Tie | None
    lower_ties: list[Tie]
    bars: list[list[Segment]]
    # Empty for a game that was only counted.
    rounds: list[Round]
    known: Known
    took_part: Sequence[int]
    # A sentence about Wild symbols, where the ruling on them matters.
    wild_ruling: str = ""

    @property
    def ranking(self) -> list[int]:
        return sorted(self.took_part, key=self.places.__getitem__)

    @property
    def race(self) -> Race:
        return race(self.rounds, self.took_part)


def standings(game: Replay[FleurTable], settled: bool) -> Standings:
    """Bonuses are left out while they would rest on tallies that nobody recorded, or forestall the final count."""
    table, scores, known = game.table, explained(game), game.table.known
    rounds = played_rounds(game) if tracked(table.setup) and played(game) else []
    if not settled and (table.over or not all(known[seat].issuperset(TALLIES) for seat in table.order)):
        scores = tuple(Score(score.lines[:1]) for score in scores)
        by_track = places([(score.total,) for score in scores])
        return Standings(scores, by_track, False, None, [], bars(scores), rounds, known, table.took_part)
    ties = [
        Tie(seats, text, table.unbroken.isdisjoint(seats))
        for seats, text in zip(tied_seats(table.totals, table.never_played), table.tiebreaks, strict=True)
    ]
    for_first = ties.pop(0) if ties and table.totals[ties[0].seats[0]] == max(table.totals) else None
    return Standings(
        scores,
        table.places,
        True,
        for_first,
        ties,
        bars(scores),
        rounds,
        known,
        table.took_part,
        _wild_ruling(table, rounds),
    )


def _wild_ruling(table: FleurTable, rounds: Sequence[Round]) -> str:
    if table.setup.wild_matches:
        return "House rule: every Character likes Wild symbols."
    for at, seat in enumerate(table.seats):
        friends = (friend for round in rounds for friend in round.players[at].friends)
        wild, matching = sum(dict(friend.symbols).get("wild", 0) for friend in friends), seat.tallies.matching
        if CharacterBonus(None, matching + wild).rung != CharacterBonus(None, matching).rung:
            return "Our ruling: no Character likes Wild symbols."
    return ""


def headline(round: Round, names: Sequence[str]) -> str:
    """How the track stood as a round ended, or stands in one that is in play."""
    moment = "As play stopped in" if round.stopped else "After" if round.closed else "So far in"
    track, when = round.friendship, f"{moment} round {round.number}"
    if not track or track.keys() != set(round.order):
        return f"{when}, the Friendship track was not recorded"
    most = max(track.values())
    leaders = [names[seat] for seat, own in track.items() if own == most]
    if len(leaders) == len(track):
        return f"{when}, everyone has {most} Friendship"
    return f"{when}, {listed(leaders)} {'leads' if len(leaders) == 1 else 'lead'} with {most} Friendship"


def picture_of(line: Line) -> str:
    match line.about:
        case Source(kind=kind):
            return _PICTURES[kind]
        case CharacterBonus(likes=likes):
            return likes or "matching"
        case Majority(tally=tally):
            return tally
    return "friendship"


def picture_of_move(move: Placement) -> str:
    return "wild" if move == Buy(move.player, "wild") else _PLACES.get(type(move), "helper")


def gathered(parts: Sequence[Line]) -> list[list[Line]]:
    """Each part alone, but the Event die's together, after the rest."""
    rolls = [part for part in parts if picture_of(part) == "event"]
    return [[part] for part in parts if picture_of(part) != "event"] + ([rolls] if rolls else [])
