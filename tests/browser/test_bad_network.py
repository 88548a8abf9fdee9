"""Two phones with two tabs each, with cuts, lost answers, reloads, Undo, Export, Import and hand-overs at random."""

import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.support.browser import pause
from tests.support.games import BEST, POPPIES, counted, fleur, sheaf
from tests.support.server import wait_for
from tests.support.sheets import THIRD

WITNESS = Path(__file__).with_name("witness.js").read_text(encoding="utf-8")
# Presses a button if a finger could, and says whether it did.
PRESS = """([selector, at]) => {
  const live = (one) => !one.matches(":disabled, [aria-disabled]") && getComputedStyle(one).pointerEvents !== "none";
  const buttons = [...document.querySelectorAll(selector)].filter(live);
  buttons[at % buttons.length]?.click();
  return buttons.length > 0;
}"""
PICK = """(cards) => {
  if (document.querySelector("#slots [data-card]")) return;
  for (const card of cards.split(" ")) document.querySelector(`[name=add][value=${card}]`)?.click();
}"""
SAVE = """(button) => {
  document.getElementById("notice")?.remove();
  button.click();
  document.querySelector("#notice .main")?.click();
}"""
PAD_POINTS = """async () => {
  const from = (name) => import(new URL(`../pad/${name}`, document.querySelector("[src$='table.js']").src));
  const [{ games }, { find }] = await Promise.all(["replay.js", "store.js"].map(from));
  return games[sheet().setup.game].standings(find(sheet().id)).totals;
}"""
GAINS = "#steps :is([value$='friendship:1'], [value$='cards:2:event'])"
TABLES = {
    "track": (fleur(mode="track"), f"{GAINS}, #moves [value=end-round]"),
    "helpers": (fleur(counted(0, coins=50), counted(1, coins=50)), f"#coin, #flower, .grand, {GAINS}"),
    "sheaf": (sheaf(seats=3), "#next, [value=end-round], .sit-out"),
}
HANDS = [BEST, POPPIES, THIRD]


def moves_in(entries):
    """What the players did, without what a table adds to it or numbers in its own way."""
    wholes = (entry.get("with") or entry for entry in entries)
    moves = (move for whole in wholes for move in whole.get("moves", [whole]))
    played = (move for move in moves if move["type"] not in ("skip", "setup", "undo"))
    return [{name: value for name, value in move.items() if name != "key"} for move in played]


def points_in(state, counted):
    if state["game"] == "sheaf":
        return [player["total"] for player in state["players"]]
    return [player["score"]["total"] if counted else player["friendship"] for player in state["players"]]


def own_entries(sheet):
    return sheet["entries"][sheet["from"]["inherited"] :]


def has_a_move(sheet):
    """Whether the pad was used, and not all that it holds was undone."""
    standing = sum(-1 if entry["type"] == "undo" else 1 for entry in own_entries(sheet))
    return standing > 0 and len(sheet["entries"]) > sheet["from"]["carried"]


class Evening:
    """The clock moves only between steps, once every request has ended, since nobody taps in two tabs at once."""

    def __init__(self, server, phone, name):
        file, self.moves = TABLES[name]
        self.server, self.chance, self.game = server, random.Random(name), server.create(file)
        self.tabs, self.network, self.files, self.seen = [], {}, [], Counter()
        for _ in range(2):
            first = phone(service_workers="block", reduced_motion="reduce")
            first.context.add_init_script(f"{{{WITNESS}}}")
            first.context.route("**/{games/**,sheets,healthz}", self.carry)
            self.network[first.context] = "sound"
            for tab in (first, first.context.new_page()):
                tab.goto(self.game["url"])
                self.tabs.append(tab)
            pause(first)

    def carry(self, route):
        # The page may have been left meanwhile.
        with suppress(Error):
            is_script = route.request.resource_type == "fetch"
            fault = self.network[route.request.frame.page.context] if is_script else "sound"
            if fault == "answers lost":
                # The server may close a kept connection just as it is used, and the request must end even so.
                with suppress(Error):
                    route.fetch()
            route.continue_() if fault == "sound" else route.abort()

    def wait(self, tab, milliseconds=460):
        def is_quiet():
            return not any(each.evaluate("requests.length") for each in tab.context.pages)

        for passing in (0, milliseconds // 2, milliseconds // 2):
            tab.clock.run_for(passing)
            assert wait_for(is_quiet), [each.evaluate("requests") for each in tab.context.pages]

    def step(self):
        tab, roll, at = self.chance.choice(self.tabs), self.chance.random(), self.chance.randrange(60)
        on_pad = self.at_the_game(tab)
        if roll < 0.1:
            self.network[tab.context] = self.chance.choice(["sound", "sound", "cut off", "answers lost"])
        elif roll < 0.14:
            tab.reload()
        elif roll < 0.26:
            self.save(tab, self.chance.choice(["sound", "sound", "answers lost"])) if on_pad else self.hand_over(tab)
        elif roll < 0.31:
            self.export(tab, on_pad)
        elif roll < 0.35 and self.files:
            self.import_one(tab, self.chance.choice(self.files))
        elif roll < 0.45:
            tab.evaluate(PRESS, ["body:not(:has(.on-pad)) #unsaved .pair button, #notice .main", at])
        elif roll < 0.53:
            self.seen["undo"] += tab.evaluate(PRESS, ["#undo", at])
        else:
            self.move(tab, at)
        self.wait(tab)

    def at_the_game(self, tab):
        """Brings a tab back to the table, or to the phone's sheet. Says whether there is one."""
        on_pad = tab.evaluate("Boolean(sheet())")
        if not tab.locator("#to-table" if on_pad else f"#page[data-version][data-base$='{self.game['id']}']").count():
            tab.goto(self.game["url"])
            self.wait(tab)
        return on_pad

    def move(self, tab, at):
        tab.evaluate(PICK, HANDS[at % 3])
        tab.evaluate(PRESS, [self.moves, at])

    def hand_over(self, tab):
        if self.network[tab.context] == "sound":
            self.network[tab.context] = self.chance.choice(["cut off", "answers lost"])
            self.move(tab, 1)
        while not tab.locator("body.gone").count():
            self.wait(tab, 2000)
        queued = [tap for tap in tab.evaluate("outbox()") if "held" not in tap]
        tab.evaluate(PRESS, ["[data-pad]", 0])
        start = tab.evaluate("sheet().from")
        assert start["taps"] == queued
        for tap in (tap for tap in queued if tap["key"] in start["named"]):
            expect(tab.locator("#missing")).to_contain_text(tap["told"].rstrip("."))
        self.seen["handed over"] += 1

    def save(self, tab, network="sound"):
        self.network[tab.context] = "sound"
        while tab.locator("#to-table:disabled").count():
            self.wait(tab, 2000)
        self.network[tab.context], sheet, points = network, tab.evaluate("sheet()"), tab.evaluate(PAD_POINTS)
        before = len(self.server.keys(self.game))
        tab.locator("#to-table").evaluate(SAVE)
        tab.locator("#page:not(.on-pad), #notice").first.wait_for()
        tab.wait_for_load_state()
        if tab.locator(".on-pad").count():
            self.seen["save unanswered"] += 1
        elif "/copies" in tab.url:
            self.seen["copy"] += 1
            tab.goto(self.game["url"])
        elif has_a_move(sheet) and len(self.server.keys(self.game)) > before:
            assert points == points_in(self.server.state(self.game), counted=tab.locator("#winner").count())
            self.seen["saved"] += 1

    def export(self, tab, on_pad):
        if on_pad:
            with tab.expect_download() as download:
                tab.evaluate("document.querySelector('[data-export]').click()")
            self.files.append(download.value.path().read_bytes())
        else:
            self.files.append(tab.request.get(f"{self.server.url}/api/v1/games/{self.game['id']}/export").body())

    def import_one(self, tab, file):
        # A file with no entries is a template, and so another evening.
        if b'"type"' in file:
            tab.goto(f"{self.server.url}/past")
            tab.locator("#file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": file})
            with tab.expect_navigation():
                tab.locator("#file").evaluate("(field) => field.form.submit()")
            assert "/games/" in tab.url
            tab.goto(self.game["url"])
            self.seen["imported"] += 1

    def come_to_rest(self):
        self.network = dict.fromkeys(self.network, "sound")
        for tab in self.tabs:
            if self.at_the_game(tab):
                self.save(tab)
            while tab.evaluate("outbox().some((tap) => !tap.held)"):
                self.wait(tab, 2000)

    def finish_on_the_pad(self, tab):
        tab.goto(self.game["url"])
        self.wait(tab)
        self.hand_over(tab)
        for at in range(12):
            if tab.locator("#winner").count():
                break
            if tab.locator("#count").count():
                tab.evaluate(
                    "document.querySelectorAll('#count [type=number]').forEach((each, at) => (each.value ||= at))"
                )
                tab.evaluate(PRESS, ["[data-ask]", 0])
            else:
                tab.evaluate(PICK, HANDS[at % 3])
                tab.evaluate(PRESS, ["#next, #moves [value=finish], [href$='view=count']", 0])
            tab.evaluate(PRESS, ["#notice .main", 0])
            self.wait(tab)
        expect(tab.locator("#winner")).to_be_visible()
        self.export(tab, on_pad=True)
        self.save(tab)

    def noted(self, name):
        return [
            pair
            for tab in self.tabs
            for pair in tab.evaluate(f"Object.entries(JSON.parse(sessionStorage.{name} ?? '{{}}'))")
        ]

    def games_listed(self, tab):
        tab.goto(f"{self.server.url}/past")
        links = tab.locator("article a.entry").evaluate_all("(all) => all.map(({ href }) => href)")
        return [{"id": re.search(r"games/(\w+)", link)[1]} for link in links]

    def taps_on_show(self):
        keys = set()
        for tab in self.tabs[::2]:
            tab.goto(self.game["url"])
            for tap in tab.evaluate("outbox()"):
                expect(tab.locator("#unsaved li", has_text=tap["told"].rstrip(".")).first).to_be_visible()
                keys.add(tap["key"])
        return keys


@pytest.mark.parametrize("name", TABLES)
def test_every_move_is_in_a_game_no_game_has_two_lines_of_play_and_the_evening_counts_once(laptop, phone, name):
    """The seed gives the taps and the faults. However they interleave, the accounts must balance."""
    evening = Evening(laptop, phone, name)
    for _ in range(130):
        evening.step()
    evening.come_to_rest()
    evening.finish_on_the_pad(evening.tabs[0])
    evening.import_one(evening.tabs[2], evening.files[-1])
    evening.come_to_rest()
    latest_last = sorted(evening.noted("sheets"), key=lambda pair: len(pair[1]["entries"]))
    sheets, on_show = dict(latest_last).values(), evening.taps_on_show()
    games = {game["id"]: game for tab in evening.tabs[::2] for game in evening.games_listed(tab)}.values()
    logs, keys = [moves_in(laptop.entries(game)) for game in games], [laptop.keys(game) for game in games]

    # A tap is stored, on show, discarded, cancelled by its undo, or taken over by a sheet that was used.
    used = (sheet["from"] for sheet in sheets if len(sheet["entries"]) > sheet["from"]["carried"])
    taken = {tap["key"] for start in used for tap in start["taps"]}
    accounted = on_show.union(taken, *keys, dict(evening.noted("dropped")), dict(evening.noted("undone")))
    assert [tap["told"] for key, tap in evening.noted("made") if key not in accounted] == []
    assert all(max(Counter(filter(None, own)).values(), default=1) == 1 for own in keys)

    for sheet in filter(has_a_move, sheets):
        moves, start = moves_in(own_entries(sheet)), sheet["from"]
        assert any(log[at : at + len(moves)] == moves for log in logs for at in range(len(log))), sheet
        # Only the phone's own queued taps, and their undoing, lie between the hand-over and the sheet's last entry.
        own = (sheet["id"], *(each["key"] for each in (*start["taps"], *own_entries(sheet))))
        for stored in keys:
            held = [at for at, key in enumerate(stored) if key and key.startswith(own[1 + len(start["taps"]) :])]
            assert all(not key or key.startswith(own) for key in stored[start["version"] : max(held, default=0)])

    for tab in evening.tabs[::2]:
        tab.goto(f"{laptop.url}/past")
        expect(tab.locator("article")).to_have_count(1)
    results = laptop.request("GET", f"{laptop.host_path()}/results.csv")[1].splitlines()[1:]
    assert {row.rpartition(",")[2] for row in results} == {"1"}
    assert all(evening.seen[each] for each in ("saved", "undo", "imported")), evening.seen
