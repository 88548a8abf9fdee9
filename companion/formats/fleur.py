"""La Petite Fleur as JSON and as text."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import ClassVar

from companion.formats.fields import Fields, Value
from companion.formats.game_format import GameFormat, Readers, outcome_line, standing_line
from companion.formats.jsontext import Json
from companion.formats.limits import MAX_SMALL_NUMBER
from companion.formats.moves import END_ROUND, FINISH, Detail, MoveFormat, OneOf, SmallNumber
from companion.formats.scores import point_lines, write_score
from companion.rules.fleur.counting import confirmed
from companion.rules.fleur.moves import Adjust, BeginRound, Buy, Coin, Event, FleurMove, Invite, Skip, Trade
from companion.rules.fleur.rounds import Round, played_rounds, tracked
from companion.rules.fleur.rulebook import (
    CARDS,
    EVENT_FACES,
    LIKES,
    MAX_TALLY,
    REWARDS,
    SOURCES,
    SYMBOLS,
    TALLIES,
    Friend,
    Tallies,
    amount,
    gains,
)
from companion.rules.fleur.sources import explained, played
from companion.rules.fleur.table import MODES, FleurSetup, FleurTable
from companion.rules.log import Amend
from companion.rules.replay import Replay, Step
from companion.rules.table import Setup
from companion.rules.timeline import displayed_table
from companion.rules.words import listed

FRIEND_FIELDS = ("name", "symbols", "reward")
# Garden Friends only break ties, so a file may leave them out.
_SCORED = frozenset(TALLIES) - {"friends"}
_WRONG_GAIN = {
    "event": f"the Event die gives {listed(map(gains, SOURCES['event']), 'or')}, and nothing else.",
    "friend": f"a gain from a Garden Friend is {gains(SOURCES['friend'][0])} to {gains(SOURCES['friend'][-1])} alone.",
}


class FriendDetail(Detail):
    fields = FRIEND_FIELDS

    def read(self, fields: Fields, start: Setup) -> Mapping[str, object]:
        return {"friend": read_friend(fields)}

    def write(self, attributes: Json) -> Json:
        return write_friend(attributes["friend"])


class FiguresDetail(Detail):
    """The fields of an adjustment: `set` or `add`, and an optional `source`."""

    fields = ("set", "add", "source")

    def read(self, fields: Fields, start: Setup) -> Mapping[str, object]:
        add = "add" in fields
        if add == ("set" in fields):
            fields.whole.refuse("an adjustment takes either “set” or “add”.")
        given = fields["add" if add else "set"]
        values = _read_numbers(given, TALLIES, -MAX_TALLY if add else 0, MAX_TALLY)
        if not values:
            given.refuse("it names no tally.")
        source = fields["source"].choice(SOURCES) if "source" in fields else None
        if source and not add:
            fields["source"].refuse("only “add” has a source, since “set” is a recount.")
        if source and (len(values) > 1 or Tallies(**dict(values)) not in SOURCES[source]):
            given.refuse(_WRONG_GAIN[source])
        return {"values": values, "add": add, "source": source}

    def write(self, attributes: Json) -> Json:
        source = {"source": attributes["source"]} if attributes["source"] else {}
        return {"add" if attributes["add"] else "set": dict(attributes["values"]), **source}


class FleurFormat(GameFormat[FleurTable]):
    setup = FleurSetup
    moves: Sequence[MoveFormat[FleurMove]] = (
        MoveFormat("buy", Buy, "Flowers", OneOf("card", "Bought", {id: card.name for id, card in CARDS.items()})),
        MoveFormat("trade", Trade, "Trading Post", SmallNumber("drawn", "Rolled")),
        MoveFormat("coin", Coin, "Coin"),
        MoveFormat("invite", Invite, "Garden Friend", FriendDetail()),
        MoveFormat("event", Event, "Event", OneOf("face", "Rolled", {id: gains(g) for id, g in EVENT_FACES.items()})),
        MoveFormat("skip", Skip, "Skipped turn"),
        MoveFormat("adjust", Adjust, "Recount", FiguresDetail()),
        MoveFormat("begin-round", BeginRound, "Playing on"),
        END_ROUND,
        FINISH,
    )
    rulings: ClassVar[Readers] = {"wild_matches": Value.flag}
    options: ClassVar[Readers] = {"mode": lambda value: value.choice(MODES)}
    player_fields = ("likes",)

    def read_player(self, fields: Fields, options: Json) -> Json:
        # A game that is only scored counts matching symbols without saying which they are.
        left_out = "likes" not in fields and options.get("mode") == "score"
        return {} if left_out else {"likes": fields["likes"].choice(LIKES)}

    def write_seat(self, table: FleurTable, seat: int) -> Json:
        own = table.seats[seat]
        return {**own.tallies._asdict(), "helpers": own.helpers, "score": write_score(table.scores[seat])}

    def write_seats(self, game: Replay[FleurTable]) -> list[Json]:
        pairs = zip(super().write_seats(game), explained(game), strict=True)
        return [seat | {"score": write_score(score)} for seat, score in pairs]

    def report(self, game: Replay[FleurTable]) -> Iterator[str]:
        table = displayed_table(game)
        shown = tracked(table.setup)
        for round in played_rounds(game) if shown else []:
            yield from _round_lines(round, table.setup)
        uncounted = not self.settled(game, game.version) and any(_SCORED - table.known[seat] for seat in table.order)
        if uncounted:
            yield "Not every tally was tracked or counted, so the bonuses below may be wrong."
        if shown and table.stopped_early and played(game):
            yield f"Stopped after round {table.round}."
        if uncounted and table.over:
            yield "Nobody has won until the final count. As it stands:"
        else:
            yield outcome_line(table)
        scores = explained(game)
        for seat in table.ranking:
            yield standing_line(table, seat)
            yield from point_lines(scores[seat].lines, 4)
        yield from table.tiebreaks

    def settled(self, game: Replay[FleurTable], imported: int) -> bool:
        """Whether the game is over, and its final count was confirmed or came in the imported file."""
        return game.table.over and (confirmed(game) or _came_finished(game, imported))

    def counts(self, game: Replay[FleurTable]) -> Counter[str]:
        """Count the Event die's faces. Only games that track every Helper count, since others may omit rolls."""
        steps = game.steps if game.table.setup.mode == "helpers" else ()
        return Counter(step.move.face for step in steps if isinstance(step.move, Event))


def _round_lines(round: Round, setup: FleurSetup) -> Iterator[str]:
    in_play = "" if round.closed else " (in play)"
    empty = "" if round.recorded else " (nothing recorded)"
    yield f"Round {round.number}{in_play}{empty}"
    for name, player in zip(setup.names, round.players, strict=True):
        if not player.present:
            continue
        known = [amount(tally, getattr(player.tallies, tally)) for tally in tracked(setup) if tally in player.known]
        facts = [", ".join(known) or "not recorded", *player.doings]
        if player.away:
            facts.append("away")
        yield f"  {name}: {'; '.join(facts)}"


def _came_finished(game: Replay[FleurTable], imported: int) -> bool:
    """Whether the game was over, with every scored tally counted, within its first `imported` entries."""
    # A count that reopened the game is out of date by its next ending.
    reopenings = [at for at, step in enumerate(game.steps) if game.before(at).over and not step.table.over]
    since = game.steps[reopenings[-1] + 1 :] if reopenings else game.steps
    # A correction may hide such a reopening, so a count that both a correction and more play followed is out of date.
    corrected = max((n for n in game.log.standing if isinstance(game.log.entry(n), Amend)), default=0)
    last_play = max((step.number for step in since if _is_play_before_the_end(step)), default=0)
    since = tuple(step for step in since if step.number >= min(corrected, last_play))
    counts = [step.move for step in since if isinstance(step.move, Adjust) and not step.move.add]
    given = {(count.player, tally) for count in counts for tally, _ in count.values}
    needed = _SCORED.difference(tracked(game.table.setup))
    counted = all((seat, tally) in given for seat in game.table.order for tally in needed)
    return counted and game.steps[-1].number <= imported and game.at(imported).table.over


def _is_play_before_the_end(step: Step[FleurTable]) -> bool:
    return isinstance(step.move, Adjust) and step.move.is_play and not step.table.over


def read_friend(fields: Fields) -> Friend:
    symbols = tuple(pair for pair in _read_numbers(fields["symbols"], SYMBOLS, 0, MAX_SMALL_NUMBER) if pair[1])
    if not symbols:
        fields["symbols"].refuse("a Garden Friend shows at least one symbol.")
    reward = _read_numbers(fields["reward"], REWARDS, 0, MAX_SMALL_NUMBER) if "reward" in fields else ()
    named = "name" in fields and fields["name"].text().strip()
    return Friend(fields["name"].name() if named else "", symbols, Tallies(**dict(reward)))


def write_friend(friend: Friend) -> Json:
    reward = {name: number for name, number in friend.reward._asdict().items() if number}
    return ({"name": friend.name} if friend.name else {}) | {
        "symbols": dict(friend.symbols),
        "reward": reward,
    }


def _read_numbers(value: Value, names: Collection[str], lowest: int, highest: int) -> tuple[tuple[str, int], ...]:
    fields = value.fields(names)
    return tuple((name, fields[name].number(lowest, highest)) for name in names if name in fields.raw)
