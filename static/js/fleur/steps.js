// Shows a tap on − or +, or a gain in quick tracking, before the server answers or the score pad redraws.

import "../support/capable.js";
import "./templates.js";
import { macrosOf } from "../support/jinja.js";
import { elements, html, namesHere, sayHere, writeMarkup } from "../support/writing.js";
import { alsoShow } from "../table/ahead.js";
import { pawnPlaces } from "./charts.js";

const PICTURES = { event: "event", friend: "friends" };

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
  if (source || (changes && tally === "friendship")) {
    listMove(root, seat, { text: told, picture: PICTURES[source] ?? "pencil", gain: { [tally]: Number(by) } });
  }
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

// Adds a move to those of the round in play. Only the server knows its place in the log, so it is not a link yet.
function listMove(root, seat, move) {
  const list = root.querySelector("#round-moves:not(.earlier)");
  if (!list) return;
  const { move_face } = macrosOf("fleur/shared/board_parts.html");
  const row = list.querySelector(`#moves-${seat}`);
  row.append(...elements(html`<a class="button">${move_face({ names: namesHere() }, move)}</a>`));
  row.hidden = list.querySelector(".add").hidden = false;
  list.querySelector(".no-moves > .quiet")?.remove();
  row.parentElement.removeAttribute("class");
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
