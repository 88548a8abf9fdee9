// After most taps something else lies under the finger, such as the next player's turn or another page's button.

import { session } from "./storage.js";
import { elements, html } from "./writing.js";

export const DOUBLE_TAP_MS = 450;
const STILL_TAPPING_MS = 2000;
// These are meant to be tapped again at once.
const REPEATING = "[data-symbol], .stepper *, #picker *, #slots *";

let repeated;

// For work that nothing in view depends on. A hidden page draws no frames, so it waits only so long for one.
export function afterFrame(work) {
  return new Promise((resolve) => {
    setTimeout(resolve, 250);
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)));
  }).then(work);
}

export function shield({ x, y, at = Date.now() }) {
  const left = at + DOUBLE_TAP_MS - Date.now();
  if (left <= 0 || left > DOUBLE_TAP_MS) return;
  const [cover] = elements(html`<div class="shield"></div>`);
  cover.style.left = `${x}px`;
  cover.style.top = `${y}px`;
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), left);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button, summary");
  // A click from the keyboard has no detail, and no place on the screen.
  if (!control || !event.detail) return;
  const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
  repeated = control.matches(REPEATING) && { ...tap, value: control.value };
  if (repeated) return;
  session.write("tap", tap);
  shield(tap);
});

// A notice or banner in the answer may push another row's button under a finger that is still tapping.
export function shieldRepeats() {
  if (!repeated || Date.now() - repeated.at > STILL_TAPPING_MS) return;
  const { x, y, value } = repeated;
  if (document.elementFromPoint(x, y)?.closest("button")?.value !== value) shield({ x, y });
}

document.addEventListener("shown", shieldRepeats);

const onThePageBefore = session.read("tap");
if (onThePageBefore) shield(onThePageBefore);
