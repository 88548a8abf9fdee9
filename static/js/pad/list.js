// Lists this phone's games from the score pad, on Home, the "No connection" page and Past games.

import "../support/capable.js";
import "../support/templates.js";
import { macrosOf } from "../support/jinja.js";
import { writeMarkup } from "../support/writing.js";
import { games } from "./replay.js";
import { send } from "./sending.js";
import { find, home, ids, unsaved } from "./store.js";
import { summaryOf, unreadableSummaryOf } from "./view.js";

// Offering more games to resume would push Home's tiles off the screen.
const OFFERED = 2;
const PAGE = 10;
const MORE = 50;

// A phone may hold hundreds of games, and only this many of the latest are replayed and listed.
let listed = PAGE;

function listItem(sheet) {
  // A sheet of no known game is still shown, as set aside, by any game's page.
  const game = Object.keys(games).find((name) => sheet.id.startsWith(`${name}-`)) ?? Object.keys(games)[0];
  const href = `${home}pad/${game}/?${new URLSearchParams({ sheet: sheet.id })}`;
  return { id: sheet.id, href, ...(sheet.unreadable ? unreadableSummaryOf(sheet) : summaryOf(sheet)) };
}

function draw() {
  const all = ids();
  const items = all.slice(0, listed).map(find).map(listItem);
  const latest = items
    .slice(0, PAGE)
    .filter((item) => item.in_play)
    .slice(0, OFFERED);
  const playing = [...unsaved().map(listItem), ...latest.filter((item) => !item.from_table)];
  const finished = items.filter((item) => !playing.some(({ id }) => id === item.id));
  const lists = { playing, finished, movable: items };
  for (const element of document.querySelectorAll("[data-sheets]")) {
    const name = element.dataset.sheets;
    writeMarkup(element, macrosOf("pad/list.html")[name](lists[name], all.length - items.length));
  }
}

document.addEventListener("click", async ({ target }) => {
  if (target.closest("[data-older]")) {
    listed += MORE;
    draw();
  } else if (target.dataset.move) {
    target.disabled = true;
    await send(target.dataset.move, ({ question }) => (question ? location.assign(question) : location.reload()));
    target.disabled = false;
  }
});

for (const name of ["storage", "pageshow"]) addEventListener(name, draw);
draw();
