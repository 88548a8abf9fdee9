"""End-of-game bonuses and the tiebreak, each with its reason."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from companion.rules.fleur.rulebook import CHARACTER_BONUS, LIKES, MAJORITY_BONUS, TALLY_NAMES, Tallies
from companion.rules.scoring import Line, Score
from companion.rules.table import Player
from companion.rules.words import counted, listed


@dataclass(frozen=True)
class OnTheTrack:
    friendship: int


@dataclass(frozen=True)
class CharacterBonus:
    likes: str | None
    matching: int


@dataclass(frozen=True)
class Majority:
    tally: str
    held: int
    most: int
    # The seats that hold the most.
    leaders: tuple[int, ...]


def final_scores(
    players: Sequence[Player], tallies: Sequence[Tallies], away: Collection[int] = ()
) -> tuple[Score, ...]:
    """A bonus that was missed is a line of 0 points that says why."""
    names = [player.name for player in players]
    coins, cards = [own.coins for own in tallies], [own.cards for own in tallies]
    return tuple(
        Score(
            (
                Line(own.friendship, "Friendship on the track", OnTheTrack(own.friendship)),
                _character_bonus(player.likes, own.matching),
                _majority("coins", names, coins, seat, away),
                _majority("cards", names, cards, seat, away),
            )
        )
        for seat, (player, own) in enumerate(zip(players, tallies, strict=True))
    )


def _character_bonus(likes: str | None, matching: int) -> Line:
    text = counted(matching, f"{LIKES[likes] if likes else 'matching'} symbol")
    points, about = 0, CharacterBonus(likes, matching)
    for needed, bonus in CHARACTER_BONUS:
        if matching < needed:
            return Line(points, f"{text}; {needed - matching} more would make it +{bonus}", about)
        points = bonus
    beyond = matching > CHARACTER_BONUS[-1][0]
    return Line(points, f"{text}; by our ruling the bonus stops here" if beyond else text, about)


def _majority(tally: str, names: Sequence[str], counts: Sequence[int], seat: int, away: Collection[int]) -> Line:
    playing = {other: count for other, count in enumerate(counts) if other not in away}
    what, most = TALLY_NAMES[tally], max(playing.values())
    about = Majority(tally, counts[seat], most, tuple(other for other, count in playing.items() if count == most))
    if seat in away:
        return Line(0, f"Away, so by our ruling not counted for most {what}", about)
    others = [names[other] for other in about.leaders if other != seat]
    if counts[seat] < most:
        have = "has" if len(others) == 1 else "have"
        return Line(0, f"Not the most {what} ({counts[seat]}; {listed(others)} {have} {most})", about)
    shared = f", shared with {listed(others)}" if others else ""
    ruling = "; by our ruling a tie at zero pays" if most == 0 else ""
    return Line(MAJORITY_BONUS, f"Most {what} ({most}{shared}{ruling})", about)


def tied_seats(totals: Sequence[int]) -> list[list[int]]:
    """Each group of seats on the same score, highest first."""
    groups = ([s for s, own in enumerate(totals) if own == total] for total in sorted(set(totals), reverse=True))
    return [group for group in groups if len(group) > 1]


def tiebreaks(names: Sequence[str], totals: Sequence[int], friends: Sequence[int]) -> list[str]:
    sentences = []
    for group in tied_seats(totals):
        for_the_win = totals[group[0]] == max(totals)
        tie = f"{listed(names[seat] for seat in group)} tie on {totals[group[0]]}"
        if len({friends[seat] for seat in group}) == 1:
            each = counted(friends[group[0]], "Garden Friend")
            sentences.append(f"{tie} and have {each} each, so they share the {'win' if for_the_win else 'place'}.")
            continue
        ranked = sorted(group, key=lambda seat: -friends[seat])
        counts = listed(f"{names[seat]} has {friends[seat]}" for seat in ranked)
        ruling = "" if for_the_win else ", by our ruling for lower places"
        sentences.append(f"{tie}. Garden Friends decide{ruling}: {counts}.")
    return sentences
