// Shows what a tap leads to before the server has answered. The page brings it along, worked out by the server's rules.

import { morph } from "./screen.js";

function lookedAhead(root, { fields }) {
  const script = root.querySelector("#ahead");
  // It holds for the first tap only.
  script?.remove();
  if (!script || fields.version.toString() !== root.dataset.version) return false;
  const { taps, parts } = JSON.parse(script.textContent);
  const tap = taps[fields.do];
  if (!tap || fields.player !== root.querySelector("#moves [name=player]")?.value) return false;
  const drawn = document.createElement("template");
  drawn.innerHTML = tap.shows.map((at) => parts[at]).join("");
  for (const part of [...drawn.content.children]) morph(root.querySelector(`#${part.id}`), part, false);
  root.querySelector("#notice")?.remove();
  root.dataset.round = tap.round;
  return true;
}

const ways = [lookedAhead];

// A game may know further ways. Each is given a page, shown or not, and says whether it put the tap on it.
export const alsoForesee = (way) => ways.push(way);

export function foresee(root, tap) {
  if (!ways.some((way) => way(root, tap))) return false;
  if ("local" in root.dataset) return true;
  root.querySelector("#redo")?.remove();
  root.querySelector("#undo")?.removeAttribute("disabled");
  return true;
}
