// Shows what a tap leads to before the server has answered. The server sends each button's outcome with the page.

import { morph } from "../support/morph.js";
import { afterFrame } from "../support/touch.js";
import { elements, html } from "../support/writing.js";

let prepared = {};

// Parses the page's look-ahead. This is the slow part, so it is done while nobody is tapping.
function prepare(script) {
  const text = script.firstChild.data;
  if (prepared.text === text) return prepared;
  const { taps, parts } = JSON.parse(text);
  // The server has escaped the parts, so they are passed as the template's own text and not as a value.
  prepared = { text, taps, parts: elements(html([parts.join("")])) };
  return prepared;
}

function showLookAhead(root, { fields }) {
  const script = root.querySelector("#ahead");
  // A page's look-ahead is right for the first tap only.
  if (!script || "spent" in script.dataset) return false;
  script.dataset.spent = "";
  const { taps, parts } = prepare(script);
  const tap = taps[fields.do];
  const sameVersion = String(fields.version) === root.dataset.version;
  const samePlayer = fields.player === root.querySelector("#moves [name=player]")?.value;
  if (!tap || !sameVersion || !samePlayer) return false;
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

const handlers = [showLookAhead];

// Adds a game's own handler.
// It takes a page, which may not be on show, and a tap. It returns whether it showed the tap.
export const alsoShow = (handler) => handlers.push(handler);

// Puts a tap's outcome on a page, and returns whether it could.
export function showOptimistically(root, tap) {
  if (!handlers.some((handler) => handler(root, tap))) return false;
  for (const outdated of root.querySelectorAll("#redo, #imported")) outdated.remove();
  root.querySelector("#undo")?.removeAttribute("disabled");
  return true;
}
