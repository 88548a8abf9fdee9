// Guards against double taps. After most taps something else lies under the finger, such as the next player's turn.

import { session } from "./storage.js";

export const DOUBLE_TAP_MS = 450;
const STILL_TAPPING_MS = 2000;
// These controls are meant to be tapped again at once.
const REPEATING = "[data-symbol], .stepper *, #picker *, #slots *";

// The last tap, if it was on one of those controls.
let repeated;

// Runs `work` after the next frame is drawn. A hidden page draws no frames, so it waits for 250 ms at most.
export function afterFrame(work) {
  return new Promise((resolve) => {
    setTimeout(resolve, 250);
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)));
  }).then(work);
}

// Covers the place of a tap with an invisible element, until a second tap there would no longer be a double tap.
export function shield({ x, y, at = Date.now() }) {
  const remaining = at + DOUBLE_TAP_MS - Date.now();
  if (remaining <= 0 || remaining > DOUBLE_TAP_MS) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  cover.style.left = `${x}px`;
  cover.style.top = `${y}px`;
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), remaining);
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

// The first half of a double tap may have opened this page.
const lastTap = session.read("tap");
if (lastTap) shield(lastTap);
