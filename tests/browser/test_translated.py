"""The screens under a browser's translation, which is imitated: Chromium's own needs Google's servers."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Answers, at_version, pick, tap, until_gone
from tests.support.games import BEST, END, POPPIES, counted, fleur, sheaf

# As Chromium does, it puts each text in two <font> elements, and goes on to whatever the page adds. It writes capitals,
# and turns digits into Arabic ones, wherever the page allows.
TRANSLATION = """addEventListener("DOMContentLoaded", () => {
  function translate() {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
      if (!text.data.trim() || text.parentElement.closest("font, script, svg, option")) continue;
      const [outer, inner] = [document.createElement("font"), document.createElement("font")];
      const foreign = text.data.toUpperCase().replace(/\\d/g, (digit) => "٠١٢٣٤٥٦٧٨٩"[digit]);
      inner.append(text.parentElement.closest("[translate=no]") ? text.data : foreign);
      outer.append(inner);
      text.replaceWith(outer);
    }
  }
  translate();
  new MutationObserver(translate).observe(document.body, { childList: true, characterData: true, subtree: true });
})"""


@pytest.fixture
def translated(phone):
    def open(url):
        page = phone()
        page.add_init_script(TRANSLATION)
        page.goto(url)
        return page

    return open


def test_a_hand_is_scored_alone_and_at_a_table(server, translated):
    page = translated(f"{server.url}/sheaf")
    pick(page, BEST)
    expect(page.locator("#total")).to_have_text("29")
    page = translated(server.create(sheaf())["url"])
    for version, cards in enumerate((POPPIES, BEST), 1):
        pick(page, cards)
        tap(page, page.locator("#next"))
        at_version(page, version)
    tap(page, "Finish")
    expect(page.locator("#winner h2")).to_have_text("Ronan WINS!")


def test_quick_tracking_its_unsaved_taps_and_its_pad(server, translated):
    game = server.create(fleur(counted(0, friendship=7), mode="track"))
    page = translated(game["url"])
    answers = Answers(page)
    tap(page, "Poppy: Event die", "+2 Friendship", "Poppy: Correct", "Poppy: 1 Friendship more")
    expect(page.locator("[data-figure=friendship_0]")).to_have_text(["10", "10"])
    expect(page.locator("#latest")).to_have_text("LAST: Poppy GAINED ١ FRIENDSHIP.")
    answers.let_through()
    at_version(page, 3)
    expect(page.locator("[value='add:0:friendship:1']")).to_be_focused()
    tap(page, "Close")
    page.context.set_offline(True)
    tap(page, "Ronan: Event die", "+1 Friendship")
    until_gone(page)
    expect(page.locator("#connection")).to_contain_text("Ronan ROLLED")
    server.record(game, END)
    page.context.set_offline(False)
    expect(page.locator("#unsaved li").first).to_contain_text("Ronan ROLLED")


def test_the_score_pad(server, translated):
    page = translated(server.create(fleur(counted(0, friendship=9), mode="track"))["url"])
    page.context.set_offline(True)
    until_gone(page)
    tap(page, "Go on with the score pad", "Ronan: Event die", "+2 Friendship", "Poppy: Event die", "+1 Friendship")
    expect(page.locator("#latest")).to_have_text("LAST: Poppy ROLLED +١ FRIENDSHIP.")
    tap(page, "End round")
    expect(page.locator("[name=friendship_0]")).to_have_value("10")


def test_a_table_of_helpers_a_new_friend_and_the_final_count(server, translated):
    page = translated(server.create(fleur(counted(1, cards=2)))["url"])
    tap(page, page.locator("#coin"))
    expect(page.locator("[data-figure=coins_0]")).to_have_text("4")
    tap(
        page,
        page.locator("#friend"),
        "Add Berry",
        "Add Berry",
        page.locator("[name=reward_friendship][value='3']"),
        "Invite",
    )
    expect(page.locator("[data-figure=friendship_1]")).to_have_text("3")
    page = translated(
        f"{server.url}/fleur?name_0=Isla&name_1=Theo&friendship_0=9&friendship_1=3&cards_0=0&matching_0=0&show=count"
    )
    page.locator("[name=coins_1]").fill("1")
    tap(page, "Isla: 1 Friendship more", "Who won?")
    expect(page.locator(".winner :is(h2, h2 + p)")).to_have_text(["Isla WINS!", "WITH ١٢ POINTS"])
