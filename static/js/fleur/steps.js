// − and + show their amounts at once, however many are waiting. What they lead to is left to the server.

import "../support/capable.js";
import { alsoForesee } from "../table/ahead.js";

alsoForesee((root, { fields, told }) => {
  const [verb, seat, tally, by] = fields.do?.split(":") ?? [];
  if (verb !== "add") return false;
  const figure = root.querySelector(`[data-figure="${tally}_${seat}"]`)?.firstChild;
  const amount = Number(figure?.data) + Number(by);
  // A tally that nobody has counted stays a question mark.
  if (!(amount >= 0) || amount > root.querySelector("[data-most]")?.dataset.most) return true;
  figure.data = amount;
  const latest = root.querySelector("#latest:not(.round-over) > span");
  if (latest?.firstElementChild) latest.replaceChildren(latest.firstElementChild, ` ${told}`);
  if (tally === "friendship") movePawns(root);
  return true;
});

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
