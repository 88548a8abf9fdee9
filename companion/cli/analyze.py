"""`companion analyze` and `companion deck`"""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any

import click
from click.core import ParameterSource

from companion.cli.common import json_option, print_json
from companion.cli.sheaf_options import deck_option, reading_options
from companion.formats.deckfile import beside_standard, is_standard, standard_deck, standard_text
from companion.lab import reports, strength
from companion.lab.odds import Extreme, Odds, odds
from companion.lab.simulation import STRATEGY, Estimate, Simulation, check_supply, simulate
from companion.rules.sheaf.deck import Deck, Reading, hand_text
from companion.rules.sheaf.table import SheafSetup

_SEATS = click.IntRange(SheafSetup.seats[0], SheafSetup.seats[-1])
_BAR_WIDTH = 30
_SHARE = "{:.1%}".format
_NOT_STRENGTH = "Dealt odds do not measure a flower's strength. For how often each decides a game, add --simulate 2000."


@click.command()
def deck() -> None:
    """Print the standard Sheaf deck's file, to copy and revise."""
    click.echo(standard_text(), nl=False)


@click.command()
@click.option("--simulate", "games", metavar="N", type=click.IntRange(1, 1_000_000), help="Also play N whole games.")
@click.option("--players", type=_SEATS, default=4, show_default=True, help="Players in each simulated game.")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same games.")
@reading_options
@deck_option
@json_option
def analyze(
    games: int | None,
    players: int,
    seed: int,
    deck: Deck,
    as_json: bool,
    **rulings: str,
) -> None:
    """Report on a Sheaf deck's balance. A revised deck is shown beside the standard one."""
    context = click.get_current_context()
    for name in ("players", "seed"):
        if not games and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name} goes with --simulate N.")
    reading = Reading(**rulings)
    decks = beside_standard(deck)
    played: list[Simulation] = []
    if games:
        check_supply(deck, players)
        bar: Any = click.progressbar(
            length=games * len(decks), label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
        )
        with bar:
            played = [simulate(each, reading, games, players, seed, lambda: bar.update(1)) for each in decks]
    exact = [odds(each, reading) for each in decks]
    if as_json:
        report = reports.write_report(exact[0], played[0] if played else None)
        if not is_standard(deck):
            report["standard"] = reports.write_report(exact[1], played[1] if played else None)
        print_json(report)
        return
    titles = reports.titles(exact)
    changed = {} if is_standard(deck) else strength.changes(deck, standard_deck())
    lead = () if is_standard(deck) else _change_lines(titles[0], list(changed.values()))
    if played:
        lines = [
            *lead,
            *_strength_lines(played, titles, changed),
            *_simulation_lines(played, titles),
            *_odds_lines(exact, titles),
        ]
    else:
        lines = [*lead, *_odds_lines(exact, titles), f"\n{_NOT_STRENGTH}"]
    click.echo("\n".join(lines))


def _change_lines(title: str, sentences: Sequence[str]) -> Iterator[str]:
    yield f"What the {title} changes:"
    for sentence in sentences or ["No count or points: only wording or the flowers' order."]:
        yield f"  {sentence}"
    yield ""


def _strength_lines(runs: Sequence[Simulation], titles: list[str], changed: Collection[str]) -> Iterator[str]:
    yield from strength.answer(runs, changed)
    yield ""
    for title, run in zip(titles, runs, strict=True):
        rows = []
        for flower in strength.decisive_first(run):
            estimates = (run.decides[flower], run.dealt[flower][1], run.holders[flower][1])
            rows.append((flower.name, [_interval(estimate, _SHARE) for estimate in estimates]))
        yield from _table(title, ["Decides the winner", "Wins if dealt it", "Wins if it ends with it"], rows)
        yield ""
    yield f"Brackets hold 95% confidence intervals. A fair share of the wins is {1 / runs[0].players:.1%}."
    yield "The last two columns cannot show strength: anyone may pick a flower up, and keeps it in a good hand.\n"


def _odds_lines(decks: Sequence[Odds], titles: list[str]) -> Iterator[str]:
    yield f"Exact odds over every deal. Rulings used: {decks[0].reading.text}.\n"
    yield from _table("", titles, reports.summary_rows(decks))
    for title, each in zip(titles, decks, strict=True):
        yield f"\n{title}\n  Best: {_extreme(each.best)}\n  Worst: {_extreme(each.worst)}"
    yield ""
    shares = reports.score_shares(decks)
    tallest = max(max(row) for row in shares.values())
    bars = [(str(total), [_bar(share, tallest) for share in row]) for total, row in shares.items()]
    yield from _table("Score", titles, bars)
    yield ""
    yield from _table("Milestone: points, share of deals that meet it", titles, reports.milestone_rows(decks))


def _simulation_lines(runs: Sequence[Simulation], titles: list[str]) -> Iterator[str]:
    first = runs[0]
    yield f"Seed {first.seed}. {STRATEGY}\n"
    number = "{:.2f}".format
    rows = [
        ("Mean score", [_interval(run.score, number) for run in runs]),
        ("Turns a game", [_interval(run.turns, number) for run in runs]),
        ("Games tied", [_interval(run.ties, _SHARE) for run in runs]),
        *((f"Seat {at + 1} wins", [_interval(run.seats[at], _SHARE) for run in runs]) for at in range(first.players)),
    ]
    yield from _table("", titles, rows)
    yield ""


def _bar(share: float, tallest: float) -> str:
    bar = "#" * round(share / tallest * _BAR_WIDTH)
    return f"{reports.percent(share):>8} {bar:<{_BAR_WIDTH}}"


def _extreme(extreme: Extreme) -> str:
    examples = "; ".join(map(hand_text, extreme.examples))
    more = extreme.hands - len(extreme.examples)
    others = f"; and {more:,} more" if more else ""
    return f"{extreme.total}, by {examples}{others}"


def _interval(estimate: Estimate | None, show: Callable[[float], str]) -> str:
    return f"{show(estimate.value)} ({show(estimate.low)} to {show(estimate.high)})" if estimate else "-"


def _table(corner: str, titles: list[str], rows: Sequence[tuple[str, list[str]]]) -> Iterator[str]:
    cells = [[corner, *titles], *([label, *values] for label, values in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        yield "   ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip()
