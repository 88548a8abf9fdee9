// − and +, and the gains of quick tracking, show at once however many are waiting. The rest is left to the server.

import "../support/capable.js";
import { writeSentence } from "../support/writing.js";
import { alsoForesee } from "../table/ahead.js";

alsoForesee((root, { fields, told }) => {
  const [verb, seat, tally, by, source] = fields.do?.split(":") ?? [];
  if (verb !== "add") return false;
  const figures = root.querySelectorAll(`[data-figure="${tally}_${seat}"]`);
  const amount = Number(figures[0]?.dataset.value) + Number(by);
  // A tally stops at its limits, and one that nobody has counted stays a question mark.
  const changes = amount >= 0 && !(amount > root.querySelector("[data-most]")?.dataset.most);
  if (changes) for (const figure of figures) figure.firstChild.textContent = figure.dataset.value = amount;
  if (changes || source) tellLatest(root, told);
  if (tally === "friendship") movePawns(root);
  return true;
});

// The news of the last round, or of the last roll, makes way for this move.
function tellLatest(root, told) {
  for (const old of root.querySelectorAll(".gained, .die, .round-over > a")) old.remove();
  const latest = root.querySelector("#latest");
  if (!latest) return;
  const lead = Object.assign(document.createElement("span"), { className: "quiet", textContent: "Last:" });
  latest.classList.remove("round-over");
  writeSentence(latest.firstElementChild, ` ${told}`).prepend(lead);
}

// As `track` in web/fleur/charts.py places them, but the track does not grow.
function movePawns(root) {
  const last = root.querySelector("#track")?.dataset.last;
  const taken = [];
  for (const pawn of root.querySelectorAll("#track .piece")) {
    const space = Math.min(root.querySelector(`[data-figure="friendship_${pawn.id.split("-")[1]}"]`).dataset.value, last);
    if (Number.isNaN(space)) return;
    const [x, y] = [20 + (space * 300) / last, 50 - 15 * taken.filter((other) => other === space).length];
    pawn.setAttribute("transform", `translate(${x.toFixed(1)} ${y.toFixed(1)})`);
    taken.push(space);
  }
}
