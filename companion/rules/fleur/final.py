"""End-of-game bonuses and the tiebreak, each with its reason."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from companion.rules.fleur.rulebook import CHARACTER_BONUS, MAJORITY_BONUS, TALLY_NAMES, Tallies, symbol_name
from companion.rules.scoring import Line, Score
from companion.rules.table import Player
from companion.rules.words import counted, listed


@dataclass(frozen=True)
class OnTheTrack:
    """The subject of the score line for Friendship on the track."""

    friendship: int


@dataclass(frozen=True)
class CharacterBonus:
    """The subject of the score line for symbols that match the player's Character."""

    likes: str | None
    matching: int
    # Where the symbols came from. In these lines, `points` counts symbols.
    sources: tuple[Line, ...] = ()

    @property
    def rung(self) -> tuple[int, int]:
        """The highest bonus level reached, as (symbols needed, points)."""
        return max((rung for rung in CHARACTER_BONUS if rung[0] <= self.matching), default=(0, 0))

    @property
    def symbols(self) -> str:
        return counted(self.matching, f"{symbol_name(self.likes) if self.likes else 'matching'} symbol")

    def describe(self, detail: str = "") -> str:
        """Describe the symbols held, followed by `detail`, and what the next bonus would need."""
        text = self.symbols + detail
        for needed, bonus in CHARACTER_BONUS:
            if self.matching < needed:
                return f"{text}; {needed - self.matching} more would make it +{bonus}"
        return f"{text}: the biggest bonus there is"


@dataclass(frozen=True)
class Majority:
    """The subject of the score line for most Coins or most Flower cards."""

    tally: str
    held: int
    most: int
    # The seats that hold the most.
    leaders: tuple[int, ...]

    def won(self, shared_with: str = "") -> str:
        """Describe the bonus for a player who won it."""
        shared = f", shared{shared_with}" if len(self.leaders) > 1 else ""
        what = TALLY_NAMES[self.tally]
        return f"Most {what} ({self.most}{shared})" if self.most else f"Nobody has any {what}, so everyone has the most"


def final_scores(
    players: Sequence[Player], tallies: Sequence[Tallies], away: Collection[int] = ()
) -> tuple[Score, ...]:
    """Return each player's final score. A missed bonus is a line of 0 points that says why.

    The seats in `away` have left the game, and cannot win a majority bonus.
    """
    names = [player.name for player in players]
    coins = [own.coins for own in tallies]
    cards = [own.cards for own in tallies]
    scores = []
    for seat, (player, own) in enumerate(zip(players, tallies, strict=True)):
        lines = (
            Line(own.friendship, "Friendship on the track", OnTheTrack(own.friendship)),
            _character_bonus(player.likes, own.matching),
            _majority("coins", names, coins, seat, away),
            _majority("cards", names, cards, seat, away),
        )
        scores.append(Score(lines))
    return tuple(scores)


def _character_bonus(likes: str | None, matching: int) -> Line:
    about = CharacterBonus(likes, matching)
    return Line(about.rung[1], about.describe(), about)


def _majority(tally: str, names: Sequence[str], counts: Sequence[int], seat: int, away: Collection[int]) -> Line:
    playing = {other: count for other, count in enumerate(counts) if other not in away}
    what, most = TALLY_NAMES[tally], max(playing.values())
    leaders = tuple(other for other, count in playing.items() if count == most)
    about = Majority(tally, counts[seat], most, leaders)
    if seat in away:
        return Line(0, f"Left early, so no bonus for most {what} (our ruling)", about)
    others = [names[other] for other in about.leaders if other != seat]
    if counts[seat] < most:
        have = "has" if len(others) == 1 else "have"
        return Line(0, f"Not the most {what} ({counts[seat]}; {listed(others)} {have} {most})", about)
    return Line(MAJORITY_BONUS, about.won(f" with {listed(others)}"), about)


def tied_seats(totals: Sequence[int], never_played: Collection[int] = ()) -> list[list[int]]:
    """Return each group of seats that share a score, highest score first."""
    seats = [seat for seat in range(len(totals)) if seat not in never_played]
    groups = ([seat for seat in seats if totals[seat] == total] for total in sorted(set(totals), reverse=True))
    return [group for group in groups if len(group) > 1]


def uncounted_ties(
    totals: Sequence[int], friends: Sequence[int | None], never_played: Collection[int] = ()
) -> frozenset[int]:
    """Return the seats of every tie in which someone's Garden Friends are uncounted (None)."""
    groups = (group for group in tied_seats(totals, never_played) if any(friends[seat] is None for seat in group))
    return frozenset(seat for group in groups for seat in group)


def tiebreaks(
    names: Sequence[str], totals: Sequence[int], friends: Sequence[int | None], never_played: Collection[int] = ()
) -> list[str]:
    """Explain each tie in a sentence. In `friends`, None means that nobody has counted them."""
    sentences = []
    for group in tied_seats(totals, never_played):
        for_the_win = totals[group[0]] == max(totals)
        tie = f"{listed(names[seat] for seat in group)} tie on {totals[group[0]]}"
        known = {seat: own for seat in group if (own := friends[seat]) is not None}
        if len(known) < len(group):
            sentences.append(f"{tie}, and not all their Garden Friends, which break a tie, were counted.")
            continue
        if len(set(known.values())) == 1:
            each = counted(known[group[0]], "Garden Friend")
            sentences.append(f"{tie} and have {each} each, so they share the {'win' if for_the_win else 'place'}.")
            continue
        ranked = sorted(group, key=lambda seat: -known[seat])
        counts = listed(f"{names[seat]} has {friends[seat]}" for seat in ranked)
        ruling = "" if for_the_win else " the place (our ruling)"
        sentences.append(f"{tie}. Garden Friends decide{ruling}: {counts}.")
    return sentences
