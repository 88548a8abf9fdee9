// Shows a tap on − or +, or a gain in quick tracking, before the server answers, however many are waiting.

import "../support/capable.js";
import { html, sayHere, writeMarkup } from "../support/writing.js";
import { alsoShow } from "../table/ahead.js";
import { pawnPlaces } from "./charts.js";

alsoShow((root, { fields, told }) => {
  const [verb, seat, tally, by, source] = fields.do?.split(":") ?? [];
  if (verb !== "add") return false;
  // The server asks about a second roll in one round, so that roll waits for its answer.
  const who = source === "event" && root.querySelector(`#who-${seat}`);
  if (who && "rolled" in who.dataset && !fields.force) return false;
  if (who) who.dataset.rolled = "";
  const figures = root.querySelectorAll(`[data-figure="${tally}_${seat}"]`);
  const amount = Number(figures[0]?.dataset.value) + Number(by);
  // A tally stops at its limits, and one that nobody has counted stays a question mark.
  const changes = amount >= 0 && !(amount > root.querySelector("[data-most]")?.dataset.most);
  if (changes) for (const figure of figures) figure.firstChild.textContent = figure.dataset.value = amount;
  if (changes || source) tellLatest(root, told);
  if (tally === "friendship") movePawns(root);
  return true;
});

// Shows this move as the latest, in place of any news of the last round or roll.
function tellLatest(root, told) {
  for (const old of root.querySelectorAll(".gained, .die, .round-over > a")) old.remove();
  const latest = root.querySelector("#latest");
  if (!latest) return;
  latest.classList.remove("round-over");
  writeMarkup(latest.firstElementChild, html`<span class="quiet">Last:</span> ${sayHere(told)}`);
}

// Moves the pawns to their figures. The track does not grow until the server answers.
function movePawns(root) {
  const [pawns, last] = [[...root.querySelectorAll("#track .piece")], root.querySelector("#track")?.dataset.last];
  const spaces = pawns.map(({ id }) =>
    Math.min(root.querySelector(`[data-figure="friendship_${id.split("-")[1]}"]`).dataset.value, last),
  );
  if (spaces.some(Number.isNaN)) return;
  pawnPlaces(spaces, last).forEach(({ x, y }, at) => pawns[at].setAttribute("transform", `translate(${x} ${y})`));
}
