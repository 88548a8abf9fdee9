"""La Petite Fleur's views: all that its screens show, as JSON. static/js/fleur/view.js builds the same from a sheet."""

from collections.abc import Mapping, Sequence

from companion.formats.jsontext import Json
from companion.rules.fleur.final import CharacterBonus, Majority, tied_seats
from companion.rules.fleur.moves import Buy, Coin, Event, Invite, Placement, Trade
from companion.rules.fleur.rounds import PlayerRound, Round, played_rounds, summaries, tracked
from companion.rules.fleur.rulebook import TALLIES, Friend, Tallies, amount, gains
from companion.rules.fleur.sources import Source, explained, played
from companion.rules.fleur.table import FleurSetup, FleurTable
from companion.rules.replay import Replay
from companion.rules.scoring import Line, Score, places
from companion.rules.words import listed
from companion.web.fleur import charts
from companion.web.table.view import game_view, notes

_SOURCE_PICTURES = {
    "friend": "friends",
    "event": "event",
    "steps": "friendship",
    "recount": "pencil",
    "count": "pencil",
}
_PLACEMENT_PICTURES = {Coin: "coins", Buy: "cards", Event: "event", Trade: "trade", Invite: "friends"}


def table_view(game: Replay[FleurTable], created: str) -> Json:
    """Returns what every screen needs. `tracked` are the tallies that are kept up to date during play."""
    setup = game.table.setup
    likes = [player.likes for player in setup.players]
    return game_view(game, created) | {"mode": setup.mode, "likes": likes, "tracked": list(tracked(setup))}


def standings(game: Replay[FleurTable], created: str, settled: bool) -> Json:
    """Adds every score with its reasons. Only a `settled` game, whose count is confirmed, has a verdict.

    Bonuses are left out while they would rest on tallies that nobody recorded, or would forestall the final count.
    """
    table, scores = game.table, explained(game)
    all_known = all(table.known[seat].issuperset(TALLIES) for seat in table.order)
    with_bonuses = settled or (all_known and not table.over)
    if not with_bonuses:
        scores = tuple(Score(score.lines[:1]) for score in scores)
    totals = [score.total for score in scores]
    placed = table.places if with_bonuses else places([(total,) for total in totals])
    ranking = sorted(table.took_part, key=placed.__getitem__)
    rounds = played_rounds(game) if _has_rounds(game) else []
    race_lines = {seat: _race_line(rounds, seat) for seat in table.took_part}
    return table_view(game, created) | {
        "totals": totals,
        "places": [place if seat in ranking else None for seat, place in enumerate(placed)],
        "ranking": ranking,
        "verdict": table.verdict if settled and not table.undecided else None,
        "undecided": settled and table.undecided,
        "stopped_early": table.stopped_early and bool(rounds),
        "flagged_moves": len({flag.number for flag in game.breaches}),
        "with_bonuses": with_bonuses,
        "scores": [_score(table, at, own, max(totals)) if at in ranking else None for at, own in enumerate(scores)],
        "ties": _ties(table, ranking) if with_bonuses else [],
        "race": charts.race(race_lines, len(rounds), totals if settled else ()) if rounds else None,
        "wild_ruling": _wild_ruling(table, rounds) if with_bonuses else "",
    }


def printout(game: Replay[FleurTable], created: str, settled: bool) -> Json:
    """Adds every round, with the one in play last. A game that was only counted has none."""
    noted = notes(game)
    corrected = {note["round"] for note in noted if note["correction"]}
    flagged = {note["round"] for note in noted if note["flags"]}
    rounds = [
        _round(round, game.table.setup) | {"corrected": round.number in corrected, "flagged": round.number in flagged}
        for round in (summaries(game) if _has_rounds(game) else [])
    ]
    return standings(game, created, settled) | {"rounds": rounds, "notes": noted}


def gain_view(tallies: Tallies) -> dict[str, int]:
    return {tally: number for tally, number in tallies._asdict().items() if number}


def _has_rounds(game: Replay[FleurTable]) -> bool:
    return bool(tracked(game.table.setup)) and played(game)


def _score(table: FleurTable, seat: int, score: Score, highest_total: int) -> Json:
    on_track, *bonus_lines = score.lines
    bonuses = [_bonus(line, table.setup) for line in bonus_lines]
    return {
        "friendship": on_track.points,
        "parts": _track_parts(on_track.parts or ()),
        "bonuses": bonuses,
        "bar": charts.bar([{"picture": "friendship", "points": on_track.points}, *bonuses], highest_total),
        "symbols_uncounted": bool(bonuses) and seat in table.away and "matching" not in table.known[seat],
    }


def _source_of(line: Line) -> Source:
    assert isinstance(line.about, Source)
    return line.about


def _friend(friend: Friend | None) -> Json | None:
    return {"name": friend.name, "symbols": friend.symbols, "shows": friend.shows} if friend else None


def _track_parts(lines: Sequence[Line]) -> list[Json]:
    """Lists where the Friendship on the track came from. The Event die's rolls go together, after the rest."""
    rolls = [line for line in lines if _source_of(line).kind == "event"]
    groups = [[line] for line in lines if _source_of(line).kind != "event"]
    parts = []
    for group in filter(None, [*groups, rolls]):
        source = _source_of(group[0])
        rounds = ", ".join(str(_source_of(line).round) for line in group)
        parts.append(
            {
                "picture": _SOURCE_PICTURES[source.kind],
                "name": source.name,
                "friend": _friend(source.friend),
                "when": f"in rounds {rounds}" if len(group) > 1 else source.when,
                "points": [line.points for line in group],
            }
        )
    return parts


def _bonus(line: Line, setup: FleurSetup) -> Json:
    """Describes a bonus, earned or missed. `brief` is the text of an earned one in a narrow column."""
    about = line.about
    if isinstance(about, Majority):
        brief = about.won() if line.points else ""
        return {"picture": about.tally, "points": line.points, "text": line.text, "brief": brief}
    assert isinstance(about, CharacterBonus)
    names_a_friend = any(_source_of(source).friend for source in about.sources)
    liked = (about.likes, "wild" if setup.wild_matches else None)
    return {
        "picture": about.likes or "matching",
        "points": line.points,
        "text": about.describe(),
        "brief": about.symbols if line.points else "",
        "ladder": {"matching": about.matching, "reached": about.rung[0]},
        "sources": [_symbol_source(source, liked) for source in about.sources] if names_a_friend else [],
    }


def _symbol_source(line: Line, liked: Sequence[str | None]) -> Json:
    source = _source_of(line)
    friend = source.friend
    return {
        "text": (friend.name or f"From round {source.round}") if friend else line.text,
        "count": line.points,
        "friend": _friend(friend),
        "matching": [pair for pair in friend.symbols if pair[0] in liked] if friend else [],
    }


def _ties(table: FleurTable, ranking: Sequence[int]) -> list[Json]:
    """Lists each group on one score, highest first. `friends` is empty until all of theirs have been counted."""
    ties = []
    for tied, text in zip(tied_seats(table.totals, table.never_played), table.tiebreaks, strict=True):
        seats = [seat for seat in ranking if seat in tied]
        friends = [table.friends[seat] for seat in seats] if table.tied_uncounted.isdisjoint(seats) else []
        for_first = table.totals[seats[0]] == max(table.totals)
        ties.append({"seats": seats, "friends": friends, "text": text, "for_first": for_first})
    return ties


def _race_line(rounds: Sequence[Round], seat: int) -> list[charts.Point]:
    """Lists a player's points from the round before they joined. It skips rounds that were missed or not recorded."""
    present = [(round.number, round.players[seat]) for round in rounds if round.players[seat].present]
    start = present[0][0] - 1 if present else len(rounds)
    return [(start, 0), *((number, own.tallies.friendship) for number, own in present if "friendship" in own.known)]


def _wild_ruling(table: FleurTable, rounds: Sequence[Round]) -> str:
    """Names the ruling on Wild symbols, if it is a house rule or changes someone's Character bonus."""
    if table.setup.wild_matches:
        return "House rule: every Character likes Wild symbols."
    for at, seat in enumerate(table.seats):
        friends = (friend for round in rounds for friend in round.players[at].friends)
        wild = sum(dict(friend.symbols).get("wild", 0) for friend in friends)
        matching = seat.tallies.matching
        if CharacterBonus(None, matching + wild).rung != CharacterBonus(None, matching).rung:
            return "Our ruling: no Character likes Wild symbols."
    return ""


def _round(round: Round, setup: FleurSetup) -> Json:
    return {
        "number": round.number,
        "first": round.first,
        "seats": round.seats,
        "closed": round.closed,
        "recorded": round.recorded,
        "headline": _headline(round, setup.names),
        "track": charts.track(round.friendship) if round.friendship else None,
        "players": [_player_round(player, tracked(setup)) for player in round.players],
    }


def _headline(round: Round, names: Sequence[str]) -> str:
    """Says how the track stood as a round ended, or stands in one that is in play."""
    moment = "As play stopped in" if round.stopped else "After" if round.closed else "So far in"
    track, when = round.friendship, f"{moment} round {round.number}"
    if not track or track.keys() != set(round.order):
        return f"{when}, the Friendship track was not recorded"
    most = max(track.values())
    leaders = [names[seat] for seat, own in track.items() if own == most]
    if len(leaders) == len(track):
        return f"{when}, everyone has {most} Friendship"
    return f"{when}, {listed(leaders)} {'leads' if len(leaders) == 1 else 'lead'} with {most} Friendship"


def _player_round(player: PlayerRound, tallies: Sequence[str]) -> Json:
    """`closing` and `gained` are None where nothing was recorded, and so is a tally in `closing`."""
    closing = {tally: getattr(player.tallies, tally) if tally in player.known else None for tally in tallies}

    def shown(changes: Mapping[str, int]) -> dict[str, int]:
        return {tally: changes[tally] for tally in tallies if tally in player.gained and changes[tally]}

    return {
        "present": player.present,
        "away": player.away,
        "stepped": shown(player.stepped),
        "recounted": shown(player.recounted),
        "placements": list(map(_placement, player.placements)),
        "closing": closing if player.known else None,
        "gained": shown(player.gained) if player.gained else None,
    }


def _placement(move: Placement) -> Json:
    is_wild = move == Buy(move.player, "wild")
    gain = move.friend.reward if isinstance(move, Invite) else move.gain
    return {
        "picture": "wild" if is_wild else _PLACEMENT_PICTURES.get(type(move), "helper"),
        "location": "Wild Flower" if is_wild else move.location,
        "gain": gain_view(gain),
        "words": gains(gain),
        "price": amount("coins", move.cost.coins) if move.cost.coins else "",
        "drawn": move.drawn if isinstance(move, Trade) else None,
        "friend": _friend(move.friend) if isinstance(move, Invite) else None,
    }
