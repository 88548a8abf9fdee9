"""Two phones at one table, with cuts, lost answers, reloads, Undo and hand-overs at random moments."""

import random
from collections import Counter
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.games import BEST, POPPIES, counted, fleur, sheaf
from tests.support.sheets import THIRD

# Notes each tap that enters the outbox, and each that may leave it unstored: one that is discarded, that changes
# nothing, whose refusal comes back on its own screen, or that is queued with its undo. The notes outlast a reload.
WITNESS = """{
  const note = (name, taps) => sessionStorage.setItem(name, JSON.stringify({
    ...JSON.parse(sessionStorage.getItem(name)), ...Object.fromEntries(taps.map((tap) => [tap.key, tap])),
  }));
  const store = Storage.prototype.setItem;
  Storage.prototype.setItem = function (name, value) {
    if (name.startsWith("outbox:")) {
      const queued = JSON.parse(value).filter((tap) => !tap.held);
      note("made", queued);
      queued.forEach((tap, at) => at && tap.fields.do === "undo" && note("undone", [queued[at - 1], tap]));
    }
    store.call(this, name, value);
  };
  window.outbox = () => JSON.parse(localStorage.getItem(`outbox:${location.pathname}`)) ?? [];
  window.sheet = () => JSON.parse(Object.entries(localStorage).find(([key]) => key.startsWith("sheet:"))?.[1] ?? null);
  const [plainFetch, refused] = [fetch, []];
  window.fetch = async (url, options) => {
    const [response, key] = [await plainFetch(url, options), options?.body?.get?.("key")];
    if (key && !response.ok) refused.push({ key });
    else if (key && !response.headers.has("Entry-Number")) note("dropped", [{ key }]);
    return response;
  };
  document.addEventListener("shown", () => {
    const told = refused.splice(0);
    if (document.getElementById("notice")) note("dropped", told);
  });
  addEventListener("click", ({ target: { textContent: label } }) => {
    const held = outbox().filter((tap) => tap.held);
    if (label === "Discard") note("dropped", held);
    if (label.startsWith("Record them")) note("dropped", held.filter((tap) => tap.fields.do === "undo"));
    if (label === "Discard the sheet") note("dropped", sheet().from.paused);
  }, true);
}"""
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
  const { games } = await import(new URL("../pad/sheet.js", document.querySelector("[src$='table.js']").src));
  return games[sheet().game].standings(sheet()).totals;
}"""
GAINS = "#steps :is([value$='friendship:1'], [value$='cards:2:event'])"
TABLES = {
    "track": (fleur(mode="track"), f"{GAINS}, #moves [value=end-round]"),
    "helpers": (fleur(counted(0, coins=50), counted(1, coins=50)), f"#coin, #flower, .grand, {GAINS}"),
    "sheaf": (sheaf(seats=3), "#next, [value=end-round]"),
}


class Evening:
    def __init__(self, server, phone, name):
        file, self.moves = TABLES[name]
        self.server, self.chance, self.game = server, random.Random(name), server.create(file)
        self.phones = [phone(service_workers="block", reduced_motion="reduce") for _ in range(2)]
        self.network, self.seen, self.taken_out = dict.fromkeys(self.phones, "sound"), Counter(), set()
        for page in self.phones:
            page.add_init_script(WITNESS)
            page.route("**/*", self.carry)
            page.goto(self.game["url"])

    def carry(self, route):
        fault = self.network[route.request.frame.page] if route.request.resource_type == "fetch" else "sound"
        with suppress(Error):
            if fault == "answers lost":
                route.fetch()
            route.continue_() if fault == "sound" else route.abort()

    def step(self):
        page, roll, at = self.chance.choice(self.phones), self.chance.random(), self.chance.randrange(60)
        on_pad = page.evaluate("Boolean(sheet())")
        if roll < 0.12:
            self.network[page] = self.chance.choice(["sound", "cut off", "answers lost"])
        elif roll < 0.17:
            page.reload()
        elif roll < 0.3 and on_pad:
            self.save(page)
        elif roll < 0.25:
            self.hand_over(page)
        elif roll < 0.42:
            page.evaluate(PRESS, ["body:not(:has(.on-pad)) #unsaved .pair button, #notice .main", at])
        elif roll < 0.5:
            self.seen["undo"] += page.evaluate(PRESS, ["#undo", at])
        else:
            self.move(page, at)
        page.clock.run_for(460)

    def move(self, page, at):
        page.evaluate(PICK, [BEST, POPPIES, THIRD][at % 3])
        page.evaluate(PRESS, [self.moves, at])

    def hand_over(self, page):
        if self.network[page] == "sound":
            self.network[page] = "cut off"
            self.move(page, 1)
        while not page.locator("body.gone").count():
            page.clock.run_for(1000)
        queued = [tap for tap in page.evaluate("outbox()") if "held" not in tap]
        page.evaluate(PRESS, ["[data-pad]", 0])
        start = page.evaluate("sheet().from")
        assert [tap["key"] for tap in queued] == sorted(
            [*(tap["key"] for tap in start["paused"]), *start["withdrawn"]], key=[tap["key"] for tap in queued].index
        )
        for tap in start["missing"]:
            expect(page.locator("#missing")).to_contain_text(tap["told"].rstrip("."))
        self.taken_out |= set(start["withdrawn"])
        self.seen.update(handed_over=1, paused=len(start["paused"]), withdrawn=len(start["withdrawn"]))

    def save(self, page):
        """The other phone is cut off meanwhile, so that the table can be compared with the sheet."""
        before, self.network = self.network, dict.fromkeys(self.phones, "cut off") | {page: "sound"}
        points, changed = (
            page.evaluate(PAD_POINTS),
            page.evaluate("sheet().earlier.length + sheet().from.paused.length"),
        )
        page.locator("#to-table:enabled").evaluate(SAVE)
        page.locator("#page[data-version], #notice :text('Discard the sheet')").first.wait_for()
        if page.locator(".on-pad").count():
            page.get_by_text("Discard the sheet").dispatch_event("click")
            page.locator("#page[data-version]").wait_for()
            self.seen["discarded"] += 1
        elif changed:
            players = self.server.state(self.game)["players"]
            assert [player.get("friendship", player.get("total")) for player in players] == points
            self.seen["saved"] += 1
        page.wait_for_load_state()
        self.network = before | {page: "sound"}

    def unrecorded(self, page):
        """The taps that are listed, were dropped by hand, or were cancelled by their undo."""
        listed = page.evaluate("outbox()")
        for tap in listed:
            expect(page.locator("#unsaved li", has_text=tap["told"].rstrip(".")).first).to_be_visible()
        noted = (page.evaluate(f"JSON.parse(sessionStorage.{name} ?? '{{}}')") for name in ("dropped", "undone"))
        return {tap["key"] for tap in listed}.union(*noted)


@pytest.mark.parametrize("name", TABLES)
def test_every_tap_is_stored_once_on_show_or_discarded_and_a_saved_sheet_gives_its_totals(server, phone, name):
    """The seed gives the taps and the faults. However they interleave, the accounts must balance."""
    evening = Evening(server, phone, name)
    for _ in range(110):
        evening.step()
    evening.network = dict.fromkeys(evening.phones, "sound")
    for page in evening.phones:
        if page.evaluate("Boolean(sheet())"):
            evening.save(page)
    for page in evening.phones:
        page.wait_for_function("() => outbox().every((tap) => tap.held)")
    # However the races went, one sheet at least is saved to a table that nobody else has moved.
    (page := evening.phones[0]).reload()
    evening.hand_over(page)
    evening.move(page, 0)
    evening.save(page)
    stored = Counter(filter(None, server.keys(evening.game)))
    assert set(stored.values()) == {1}
    for page in evening.phones:
        made = page.evaluate("JSON.parse(sessionStorage.made)")
        lost = made.keys() - stored.keys() - evening.unrecorded(page) - evening.taken_out
        assert [made[key]["told"] for key in lost] == []
    assert all(evening.seen[each] for each in ("saved", "undo")), evening.seen
