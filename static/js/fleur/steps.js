// − and +, and the gains of quick tracking, show at once however many are waiting. The rest is left to the server.

import "../support/capable.js";
import { alsoForesee } from "../table/ahead.js";

alsoForesee((root, { fields, told }) => {
  const [verb, seat, tally, by, source] = fields.do?.split(":") ?? [];
  if (verb !== "add") return false;
  const figures = [...root.querySelectorAll(`[data-figure="${tally}_${seat}"]`)].map(({ firstChild }) => firstChild);
  const amount = Number(figures[0]?.data) + Number(by);
  // A tally stops at its limits, and one that nobody has counted stays a question mark.
  const changes = amount >= 0 && !(amount > root.querySelector("[data-most]")?.dataset.most);
  if (changes) for (const figure of figures) figure.data = amount;
  if (changes || source) tellLatest(root, told);
  if (tally === "friendship") movePawns(root);
  return true;
});

// The news of the last round, or of the last roll, makes way for this move.
function tellLatest(root, told) {
  for (const old of root.querySelectorAll(".gained, .die, .round-over > a")) old.remove();
  const latest = root.querySelector("#latest");
  const lead = Object.assign(document.createElement("span"), { className: "quiet", textContent: "Last:" });
  latest?.classList.remove("round-over");
  latest?.firstElementChild.replaceChildren(lead, ` ${told}`);
}

// As `track` in web/fleur/charts.py places them, but the track does not grow.
function movePawns(root) {
  const last = root.querySelector("#track")?.dataset.last;
  const taken = [];
  for (const pawn of root.querySelectorAll("#track .piece")) {
    const space = Math.min(root.querySelector(`[data-figure="friendship_${pawn.id.split("-")[1]}"]`).textContent, last);
    if (Number.isNaN(space)) return;
    const [x, y] = [20 + (space * 300) / last, 50 - 15 * taken.filter((other) => other === space).length];
    pawn.setAttribute("transform", `translate(${x.toFixed(1)} ${y.toFixed(1)})`);
    taken.push(space);
  }
}
