"""What a worker holds on to is bounded, whatever legal games it serves."""

import gc
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from benchmarks.growth import largest
from benchmarks.harness import peak_megabytes
from companion.play.library import _weight
from companion.rules.sheaf.chunked import with_another, with_last
from tests.support.games import BEST, END, hand, played, sheaf
from tests.support.server import Server

pytestmark = pytest.mark.slow

LONG_NAMES = [str(seat).ljust(40, "🌼") for seat in range(8)]


def allocated(make):
    """What it made, the bytes that are still held, and the most that were."""
    gc.collect()
    tracemalloc.start()
    try:
        made = make()
        gc.collect()
        return made, *tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def test_a_sheaf_replay_grows_in_step_with_its_rounds():
    short, long = (allocated(lambda: played(sheaf(*[END] * rounds)))[1] for rounds in (200, 2000))  # noqa: B023
    assert long < 12 * short


@pytest.mark.parametrize("start", [1, 2, 31, 32, 33, 64, 100])
def test_shared_rounds_read_as_a_list_does(start):
    steps = random.Random(start).choices([True, False], k=150)
    shared, plain, earlier = tuple(range(start)), list(range(start)), []
    for number, another in enumerate(steps, start):
        shared = (with_another if another else with_last)(shared, number)
        plain = [*(plain if another else plain[:-1]), number]
        earlier.append((shared, plain))
    for shared, plain in earlier:
        assert list(shared) == [shared[at] for at in range(-len(shared), 0)] == plain
        assert list(shared[-2:]) == plain[-2:]


@pytest.mark.parametrize(
    "file",
    [*map(largest, range(5)), sheaf(*[hand(seat % 8, BEST) for seat in range(600)], seats=8, names=LONG_NAMES)],
    ids=["rounds", "hands", "deck", "entries", "moves", "objections"],
)
def test_the_cache_weighs_a_game_at_about_the_kilobytes_that_it_takes(app, visitor, file):
    library = app.extensions["companion"].library
    id = visitor.client.post("/api/v1/games", json=file).json["id"]
    library._recent.clear()
    game, held, _ = allocated(lambda: library.find(id))
    assert held / 1024 < 1.2 * _weight(game)


def test_a_game_that_outweighs_the_whole_cache_still_opens(visitor):
    assert (
        visitor.sit_down(sheaf(*[hand(seat % 8, BEST) for seat in range(2000)], seats=8, names=LONG_NAMES)).status
        == 200
    )


def test_a_very_long_printout_is_not_held_in_memory(visitor):
    file = largest(1)
    address = f"{visitor.sit_down(file | {'entries': file['entries'][:360]}).url}/print?full=1"

    def read():
        with visitor.client.get(address) as response:
            return response.content_length, sum(map(len, response.response))

    (declared, sent), _, peak = allocated(read)
    assert declared == sent > 8 * 1024**2 > peak


def test_very_large_games_take_turns_and_others_do_not_wait(app, visitor):
    turns = app.extensions["companion"].large_games
    large, small = (visitor.sit_down(file).url for file in (largest(4), sheaf()))
    with ThreadPoolExecutor(2) as phones, app.test_request_context():
        turns.wait()
        waiting = phones.submit(app.test_client().get, large)
        assert phones.submit(app.test_client().get, small).result(60).status_code == 200
        assert not wait([waiting], timeout=1).done
    assert waiting.result().status_code == 200


def test_a_worker_stays_small_whichever_threads_serve_the_largest_games(tmp_path):
    with Server(tmp_path) as server, ThreadPoolExecutor(12) as phones:
        # Phones at once make each worker start threads, which then take the games in turn.
        list(phones.map(lambda _: server.request("GET", "/"), range(200)))
        for number in range(30):
            server.create(largest(number))
        assert max(peak_megabytes(server.process.pid)) < 150
