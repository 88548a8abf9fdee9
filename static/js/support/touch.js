// After most taps something else lies under the finger, such as the next player's turn or another page's button.

import { recall, store } from "./drafts.js";

export const DOUBLE_TAP_MS = 450;
const STILL_TAPPING_MS = 2000;
// These are meant to be tapped again at once.
const REPEATING = "[data-symbol]:not([data-adds]), [data-repeat] *, #picker *, #slots *";

let repeated;

// For work that nothing in view depends on. A hidden page draws no frames, so it waits only so long for one.
export function afterFrame(work) {
  return new Promise((resolve) => {
    setTimeout(resolve, 250);
    requestAnimationFrame(() => requestAnimationFrame(() => setTimeout(resolve)));
  }).then(work);
}

// A finger's tap counts as it lifts, ahead of the click. A scroll gives no pointerup, so it is no tap.
export function onLift(selector, act) {
  let lifted;
  document.addEventListener("pointerdown", () => (lifted = null));
  document.addEventListener("pointerup", (event) => (lifted = event));
  document.addEventListener("touchend", (event) => {
    const button = event.target.closest(selector);
    if (!button || !event.cancelable || !lifted || !button.contains(lifted.target)) return;
    event.preventDefault();
    guard(button, lifted);
    lifted = null;
    act(button);
  });
}

export function shield({ x, y, at = Date.now() }) {
  const left = at + DOUBLE_TAP_MS - Date.now();
  if (left <= 0 || left > DOUBLE_TAP_MS) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), left);
}

function guard(control, { clientX, clientY }) {
  const tap = { x: clientX, y: clientY, at: Date.now() };
  repeated = control.matches(REPEATING) && { ...tap, value: control.value };
  if (repeated) return;
  store("tap", tap);
  shield(tap);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a, button, .sheet > summary");
  if (control && event.detail) guard(control, event);
});

// A notice or banner in the answer may push another row's button under a finger that is still tapping.
export function shieldRepeats() {
  if (!repeated || Date.now() - repeated.at > STILL_TAPPING_MS) return;
  const { x, y, value } = repeated;
  if (document.elementFromPoint(x, y)?.closest("button")?.value !== value) shield({ x, y });
}

for (const name of ["shown", "foreseen"]) document.addEventListener(name, shieldRepeats);

const onThePageBefore = recall("tap");
if (onThePageBefore) shield(onThePageBefore);
