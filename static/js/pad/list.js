// This phone's games from the score pad, on Home, the "No connection" page and Past games.

import "../support/capable.js";
import { html, writeMarkup } from "../support/writing.js";
import { summary } from "./parts.js";
import { games } from "./replay.js";
import { send } from "./sending.js";
import { find, home, ids, unsaved } from "./store.js";

// More would push Home's tiles off the screen.
const OFFERED = 2;
const PAGE = 10;
const MORE = 50;

// A phone may hold hundreds of games, and only this many of the latest are replayed and listed.
let listed = PAGE;

// A sheet of no known game is still shown, as set aside, by any game's page.
const gameOf = ({ id }) => Object.keys(games).find((name) => id.startsWith(`${name}-`)) ?? Object.keys(games)[0];
const addressOf = (sheet) => `${home}pad/${gameOf(sheet)}/?${new URLSearchParams({ sheet: sheet.id })}`;
const inPlay = (sheet) => !sheet.unreadable && Boolean(sheet.from || !games[sheet.game].standings(sheet).verdict);

const entry = (sheet) =>
  html`<a class="entry" href="${addressOf(sheet)}">${summary(sheet)}${inPlay(sheet) && html`<em>Resume</em>`}</a>`;
const resume = (sheet) => html`<a class="entry resume" href="${addressOf(sheet)}">${summary(sheet)}<em>Resume</em></a>`;

const movable = (sheet) => html`
  <article class="card past">${entry(sheet)}
    <div class="links">${!sheet.unreadable && !sheet.from && html`<button type="button" data-move="${sheet.id}">Move to the server</button>`}</div>
  </article>`;

function draw() {
  const all = ids();
  const sheets = all.slice(0, listed).map(find);
  const latest = sheets.slice(0, PAGE).filter(inPlay).slice(0, OFFERED);
  const playing = [...unsaved(), ...latest.filter(({ from }) => !from)];
  const others = sheets.filter((sheet) => !playing.some(({ id }) => id === sheet.id));
  const older =
    all.length > listed && html`<button type="button" data-older>Show older games (${all.length - listed})</button>`;
  const under = (heading, lines, after) => lines.length > 0 && html`<h2>${heading}</h2>${lines}${older}${after}`;
  const lists = {
    playing: () => playing.map(resume),
    finished: () => under("Past games", others.map(entry)) || older,
    movable: () => under("Only on this phone", sheets.map(movable), html`<h2>On the server</h2>`),
  };
  for (const list of document.querySelectorAll("[data-sheets]")) writeMarkup(list, lists[list.dataset.sheets]());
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
