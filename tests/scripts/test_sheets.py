"""The score pad's arithmetic, views and game files, against the Python's."""

import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from companion.formats.deckfile import parse_deck, standard_deck
from companion.formats.gamefile import read_game
from companion.formats.games import FORMATS
from companion.formats.text import clean_name, person_key
from companion.play.game import settled
from companion.rules.fleur.sources import explained
from companion.rules.fleur.table import FleurSetup
from companion.rules.log import SetupChange
from companion.rules.moves import Finish
from companion.rules.seating import Seats
from companion.rules.sheaf.deck import READINGS
from companion.rules.sheaf.table import SheafSetup
from companion.rules.timeline import displayed_table, timeline
from companion.web.fleur import view as fleur_view
from companion.web.fleur.board import board_screen
from companion.web.fleur.screens import ADDITIONS
from companion.web.sheaf import view as sheaf_view
from companion.web.support.names import initial, name_parts
from companion.web.table.corrections import log_screen
from companion.web.table.pad import blank_sheet, table_as_sheet
from companion.web.table.seats import seats_screen
from companion.web.table.view import notes
from tests.support.games import LOWERED_HAWTHORN, UNCOUNTED_TIE
from tests.support.node import answer
from tests.support.random_games import random_game

DECKS = {deck.name: deck for deck in (standard_deck(), replace(parse_deck(LOWERED_HAWTHORN.encode()), name="Lowered"))}
MENDING = {"Amend", "Redo", "Seats", "players", "first", "dated", "newcomer", "leaver", "never played"}


def finishes_an_empty_round(game, flag):
    step = next(step for step in game.steps if (step.number, step.part) == flag[:2])
    return flag.objection.code == "hands-missing" and step.move == Finish() and not any(step.table.deal.hands)


def kinds_of_mending(game):
    """What a sheet's log holds, so that a test can say that each kind was tried."""
    entries = game.log.entries
    found = {type(entry).__name__ for entry in entries}
    found |= {name for entry in entries if isinstance(entry, SetupChange) for name in entry.changes}
    facts = {
        "dated": game.log.corrected_date,
        "newcomer": game.table.setup.late,
        "leaver": game.table.leavers,
        "never played": game.table.never_played,
    }
    return found | {name for name, holds in facts.items() if holds}


def with_plain_addresses(moves):
    """A table and the pad put a correction's line, round and place in different addresses."""

    def plain(address):
        query = dict(parse_qsl(urlsplit(address).query)) if address else None
        return query and [query["line"], int(query["round"]), query.get("place")]

    for move in (move for player in moves["players"] for move in player["moves"]):
        # On the pad a count is corrected only by counting again.
        move["address"] = None if "counted" in move else plain(move["address"])
    return moves | {"add": plain(moves["add"])}


def as_json(value):
    return json.loads(json.dumps(value))


def random_sheets(app, setups, times):
    """Each as the pad shows it, with its exported file replayed."""
    with app.test_request_context():
        headings = [blank_sheet(setup) for setup in setups]
    for shown in answer("random_sheets", {"headings": headings, "times": times}):
        game = read_game(shown["file"], DECKS.get(shown.get("deck"))).replay
        settled = FORMATS[game.start.game].settled(game, 0)
        if not {"amend", "seats"} & {entry["type"] for entry in shown["file"]["entries"]}:
            codes = {flag.objection.code for flag in game.flags if not finishes_an_empty_round(game, flag)}
            assert codes <= {"too-many-copies", "below-ten"}, shown
        assert shown["round"] == displayed_table(game).round, shown
        verdict = shown.get("verdict") or shown.get("undecided") or None
        assert (shown["seats"], verdict) == (game.table.took_part, game.table.verdict if settled else None), shown
        assert shown["printout"]["played"] == timeline(game).last, shown
        assert shown["printout"]["notes"] == notes(game), shown["file"]
        assert shown["seating"] == as_json(seats_screen(displayed_table(game))), shown["file"]
        log = log_screen(game, "")
        log["rounds"] = [[line | {"address": None} for line in lines] for lines in log["rounds"]]
        assert shown["log"] == log, shown["file"]
        with app.test_request_context():
            yield shown, game


def test_2000_sheaf_sheets_replay_to_the_totals_places_and_views_that_they_show(app):
    setups = [SheafSetup((), deck=deck, **reading._asdict()) for deck in DECKS.values() for reading in READINGS[::2]]
    seen = Counter()
    for shown, game in random_sheets(app, setups, 2000):
        assert (shown["totals"], shown["places"]) == (list(game.table.totals), list(game.table.places)), shown
        seen.update(ties=len(game.table.winners) > 1, sit_outs="sit-out" in str(shown["file"]), flags=bool(game.flags))
        seen.update(finished=game.table.over, amended="amend" in str(shown["file"]))
        alone, full = [page["only"] for page in shown["printout"]["pages"] if page["only"]], shown["printout"]["full"]
        view = as_json(sheaf_view.printout(game, shown["file"]["created"], alone, full))
        assert shown["view"] == view, shown["file"]
        seen.update(note["correction"].split()[0] for note in view["notes"] if note["correction"])
        seen.update(kinds_of_mending(game))
        seen.update(starts_on_return=any(isinstance(step.move, Seats) and step.move.first for step in game.steps))
    assert min(seen.values()) > 10 and seen.keys() >= MENDING | {"repeat"}, seen


def test_2000_fleur_sheets_replay_to_the_totals_places_sources_and_views_that_they_show(app):
    def part_of(part):
        when = f"in round {part['round']}" if "round" in part else part.get("when", "")
        return part["points"], f"{part['name']} {when}".strip()

    seen = Counter()
    for shown, game in random_sheets(app, [FleurSetup(())] * 9 + [FleurSetup((), mode="score")], 2000):
        table, scores, counted = game.table, explained(game), bool(shown.get("verdict") or shown.get("undecided"))
        view = fleur_view.printout(game, shown["file"]["created"], settled=counted)
        # After a full count has reopened a game, a table also says how it would end now. The pad shows only the track.
        if table.over or not view["with_bonuses"]:
            assert shown["view"] == as_json(view), shown["file"]
        if shown["board"]:
            board = board_screen(game, table.next, {"log": ""}, round=shown["board"]["round_moves"]["number"])
            board["round_moves"] = with_plain_addresses(board["round_moves"])
            assert shown["board"] == as_json(board), shown["file"]
        for lines, score in ((shown["lines"][seat], scores[seat]) for seat in shown["seats"]):
            assert list(map(part_of, lines[0]["parts"])) == [(part.points, part.text) for part in score.lines[0].parts]
            theirs = [(line.points, line.text) for line in score.lines]
            assert [(line["points"], line["text"]) for line in lines] == theirs[: 4 if counted else 1]
        if counted:
            assert (shown["totals"], shown["ties"]) == (list(table.totals), table.tiebreaks)
            assert [shown["places"][seat] for seat in shown["seats"]] == [table.places[at] for at in shown["seats"]]
        elif not table.over:
            assert (shown["first"], shown["round"]) == (table.first, table.round)
        seen.update(
            shared=len(table.winners) > 1, tiebreak="Friends decide" in str(shown["ties"]), **{str(table.ending): 1}
        )
        seen.update(kinds_of_mending(game))
        if not counted and FORMATS["fleur"].settled(game, game.version):
            assert all("coins" in table.known[seat] for seat in table.order), "Moving it would name a winner too soon."
        seen.update(ended_sooner=bool(timeline(game).played_on))
    assert min(seen.values()) > 10 and seen.keys() >= MENDING, seen


def test_the_pad_offers_the_corrections_that_a_table_does():
    pad = [
        (name, *map(kind.get, ("label", "asks", "source", "additions")))
        for name, kind in answer("random_sheets", {"kinds": True}).items()
    ]
    assert pad == [
        (name, label, editor.label, editor.source, list(map(fleur_view.gain_view, editor.additions)))
        for name, (label, editor) in ADDITIONS.items()
    ]


def test_the_sheets_of_format_3_show_and_export_what_they_did():
    folder = Path(__file__).parents[1] / "fixtures" / "format-3-schema-0005"
    storage, expected = (json.loads((folder / name).read_bytes()) for name in ("local-storage.json", "expected.json"))
    stored = [json.loads(storage[f"sheet:/:{id}"]) for id in expected["sheets"]]
    for shown, then in zip(answer("random_sheets", {"stored": stored}), expected["sheets"].values(), strict=True):
        assert {name: shown.get(name) for name in then} == then
        if then["verdict"]:
            table = read_game(shown["file"], standard_deck()).replay.table
            assert (list(table.totals), table.verdict) == (then["totals"], then["verdict"])


def test_a_table_with_an_uncounted_tie_has_no_winner_on_the_pad_and_can_be_exported(app):
    with app.test_request_context():
        sheet = table_as_sheet(app.extensions["companion"].library.create(read_game(UNCOUNTED_TIE)))
    (shown,) = answer("random_sheets", {"tables": [sheet], "untouched": True})
    assert (shown["places"], shown["verdict"]) == ([1, 1], None)
    assert shown["undecided"] == read_game(shown["file"]).replay.table.verdict


def own_entries(sent):
    return sent["file"]["entries"][sent["from"]["inherited"] :]


def test_sheets_that_a_release_stored_are_still_read():
    """The file is what a phone held, and is never rewritten."""
    stored = json.loads(Path(__file__).with_name("sheets-1.json").read_text(encoding="utf-8"))
    fleur, sheaf = answer("random_sheets", {"stored": stored})
    for shown, totals in ((fleur, [10, 10]), (sheaf, [29, 0, 24])):
        assert shown["totals"] == list(read_game(shown["file"], standard_deck()).replay.table.totals) == totals
    assert [entry["type"] for entry in own_entries(sheaf["toSave"])] == ["sit-out", "hand", "finish"]


@pytest.mark.slow
def test_a_sheet_begun_at_any_table_gives_the_result_that_it_showed_saved_there_or_as_a_separate_game(app):
    chance, library, client = random.Random(25), app.extensions["companion"].library, app.test_client()
    tables, seen = [library.create(read_game(random_game(chance), standard_deck())) for _ in range(400)], Counter()
    with app.test_request_context():
        sheets = [table_as_sheet(game) for game in tables]
    for table, shown in zip(tables, answer("random_sheets", {"tables": sheets}), strict=True):
        answered = client.post("/sheets", json=shown["toSave"])
        assert answered.json.get("how") in ("same", "extended"), answered.text
        saved, separate = library.find(table.id), read_game(shown["file"], standard_deck()).replay
        assert shown["seats"] == saved.replay.table.took_part, shown
        assert settled(saved) == bool(shown.get("verdict") or shown.get("undecided")), shown
        for each in (saved.replay.table, separate.table):
            if shown.get("verdict") or shown.get("undecided") or isinstance(each.setup, SheafSetup):
                assert [(each.totals[seat], each.places[seat]) for seat in shown["seats"]] == [
                    (shown["totals"][seat], shown["places"][seat]) for seat in shown["seats"]
                ], shown
            else:
                assert [seat.tallies.friendship for seat in each.seats] == shown["totals"], shown
        assert saved.replay.table.over or (saved.replay.table.round, saved.replay.table.first) == (
            shown["round"],
            shown["first"],
        ), shown
        seen.update(finished=settled(saved), away=bool(table.replay.table.leavers), over=table.replay.table.over)
    assert min(seen.values()) > 10, seen


@pytest.fixture(scope="module")
def names():
    chance = random.Random(5)
    words = ["Grandma", "Grandpa", "Rose", "Rosemary", "Al", "Alexander", "Alexandra", "🌼🌼", "שרה", "ß", "2"]
    tables = [list({" ".join(chance.choices(words, k=chance.randint(1, 3))) for _ in range(5)}) for _ in range(500)]
    letters = [
        "a",
        "A",
        "ß",
        "SS",
        "ẞ",
        "é",
        "e\u0301",
        "’",
        "'",
        " ",
        "\u200b",
        "\u00ad",
        "\u2060",
        "\ufe0f",
        "\u3164",
        "\t",
        "\x85",
        "ﬁ",
        "fi",
        "w" * 20,
    ]
    typed = [["".join(chance.choices(letters, k=chance.randint(1, 3))) for _ in range(8)] for _ in range(500)]
    return tables, answer("names", {"tables": tables, "typed": typed})


def test_the_pad_shortens_names_as_a_table_does(names):
    tables, theirs = names
    assert theirs["parts"] == [[[*name_parts(table, name), initial(name)] for name in table] for table in tables]


def test_every_name_that_the_pad_takes_is_one_that_a_table_takes(names):
    for taken in names[1]["taken"]:
        assert [clean_name(name) for name in taken] == taken
        assert len(set(map(person_key, taken))) == len(taken) > 0
