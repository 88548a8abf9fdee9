from companion.formats.deckfile import standard_deck
from companion.formats.gamefile import game_text, parse_game, read_game
from companion.formats.states import write_state
from companion.rules import story
from companion.rules.replay import replay
from companion.rules.timeline import timeline
from tests.support.by_pencil import fleur_score, sheaf_score
from tests.support.games import END, UNDO, played, state
from tests.support.random_games import for_random_games


@for_random_games(400)
def test_replay_never_fails_and_the_lines_add_up_to_the_score_by_pencil(file):
    result = state(file)
    for player in result["players"]:
        if score := player["score"]:
            if file["game"] == "fleur":
                by_pencil = fleur_score(player, [result["players"][seat] for seat in result["order"]])
            else:
                by_pencil = sheaf_score(player["hand"], file["rulings"]["repeat"])
            assert sum(line["points"] for line in score["lines"]) == score["total"] == by_pencil
        assert all(0 <= player.get(tally, 0) <= 999 for tally in ("friendship", "coins", "cards", "helpers"))
    assert result["next"] in (None, *result["order"])
    assert bool(result["winners"]) == result["over"]
    assert result["version"] == len(file["entries"])


@for_random_games()
def test_playing_entry_by_entry_equals_replaying_the_whole_log(file):
    whole = played(file)
    game = replay(whole.start)
    for entry in whole.log.entries:
        game = game.plus([entry])
    assert (game.steps, game.flags) == (whole.steps, whole.flags)


@for_random_games()
def test_undo_restores_everything_but_the_version(file):
    assert state(file | {"entries": [*file["entries"], END, UNDO]}) == state(file) | {
        "version": len(file["entries"]) + 2
    }


@for_random_games()
def test_an_export_reads_back_the_same(file):
    text = game_text(read_game(file, standard_deck()))
    again = parse_game(text.encode(), standard_deck())
    assert (write_state(again.replay), game_text(again)) == (state(file), text)


@for_random_games()
def test_the_log_tells_every_move_that_stands_once_and_in_order(file):
    game = played(file)
    told = sorted((line for round in story.by_round(game).values() for line in round), key=lambda line: line.number)
    standing = [line for line in told if "truck out" not in line.correction]
    steps = [step for index, step in enumerate(game.steps) if index not in timeline(game).untaken]
    assert sorted((line.number, line.part) for line in standing) == [(step.number, step.part) for step in steps]
    ids = [line.line for line in told if line.line]
    assert len(ids) == len(set(ids))
