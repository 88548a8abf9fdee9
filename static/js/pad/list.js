// This phone's games from the score pad, on Home, the "No connection" page and Past games.

import "../support/capable.js";
import { html, writeMarkup } from "../support/writing.js";
import { moveToServer } from "./moving.js";
import { summary } from "./parts.js";
import { games } from "./sheet.js";
import { all, find, home } from "./store.js";

// More would push Home's tiles off the screen.
const OFFERED = 2;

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
  const sheets = all();
  const playing = sheets.filter(inPlay).filter(({ from }, at) => from || at < OFFERED);
  const under = (heading, lines, after) => lines.length > 0 && html`<h2>${heading}</h2>${lines}${after}`;
  const lists = {
    playing: () => playing.map(resume),
    finished: () => under("Past games", sheets.filter((sheet) => !playing.includes(sheet)).map(entry)),
    movable: () => under("Only on this phone", sheets.map(movable), html`<h2>On the server</h2>`),
  };
  for (const list of document.querySelectorAll("[data-sheets]")) writeMarkup(list, lists[list.dataset.sheets]());
}

document.addEventListener("click", async ({ target }) => {
  const sheet = target.dataset.move && find(target.dataset.move);
  if (!sheet) return;
  target.disabled = true;
  if (await moveToServer(sheet)) location.reload();
  else target.disabled = false;
});

for (const name of ["storage", "pageshow"]) addEventListener(name, draw);
draw();
