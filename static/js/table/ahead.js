// Shows what a tap leads to before the server has answered. The page brings it along, worked out by the server's rules.

import { afterFrame } from "../support/touch.js";
import { elements, html } from "../support/writing.js";
import { morph } from "./screen.js";

let prepared = {};

// Parsing is the slow part, so it is done while nobody is tapping.
function prepare(script) {
  const text = script.firstChild.data;
  if (prepared.text === text) return prepared;
  const { taps, parts } = JSON.parse(text);
  // The server has escaped the parts, so they are passed as the template's own text and not as a value.
  prepared = { text, taps, parts: elements(html([parts.join("")])) };
  return prepared;
}

function lookedAhead(root, { fields }) {
  const script = root.querySelector("#ahead");
  // It holds for the first tap only.
  if (!script || "spent" in script.dataset) return false;
  script.dataset.spent = "";
  const { taps, parts } = prepare(script);
  const tap = taps[fields.do];
  if (
    !tap ||
    String(fields.version) !== root.dataset.version ||
    fields.player !== root.querySelector("#moves [name=player]")?.value
  )
    return false;
  prepared = {};
  for (const at of tap.shows) morph(root.querySelector(`#${parts[at].id}`), parts[at], false);
  root.querySelector("#notice")?.remove();
  root.dataset.round = tap.round;
  return true;
}

function prepareSoon() {
  const script = document.querySelector("#ahead:not([data-spent])");
  if (script) afterFrame(() => script.isConnected && prepare(script));
}

for (const name of ["ready", "shown", "updated"]) document.addEventListener(name, prepareSoon);

const ways = [lookedAhead];

// A game may know further ways. Each is given a page, shown or not, and says whether it put the tap on it.
export const alsoShow = (way) => ways.push(way);

export function showOptimistically(root, tap) {
  if (!ways.some((way) => way(root, tap))) return false;
  for (const gone of root.querySelectorAll("#redo, #imported")) gone.remove();
  root.querySelector("#undo")?.removeAttribute("disabled");
  return true;
}
