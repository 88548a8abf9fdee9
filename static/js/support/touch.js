// After most taps something else lies under the finger, such as the next player's turn or another page's button.

import { recall, store } from "./drafts.js";

const DOUBLE_TAP_MS = 450;
// These are meant to be tapped again at once.
const REPEATING = "[data-symbol], [data-repeat] *, #picker *, #slots *";

function shield({ x, y, at }) {
  const left = at + DOUBLE_TAP_MS - Date.now();
  if (left <= 0 || left > DOUBLE_TAP_MS) return;
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  Object.assign(cover.style, { left: `${x}px`, top: `${y}px` });
  cover.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(cover);
  setTimeout(() => cover.remove(), left);
}

document.addEventListener("click", ({ target, clientX, clientY, detail }) => {
  const control = target.closest("a, button, .sheet > summary");
  if (!control || !detail || control.matches(REPEATING)) return;
  const tap = { x: clientX, y: clientY, at: Date.now() };
  store("tap", tap);
  shield(tap);
});

const onThePageBefore = recall("tap");
if (onThePageBefore) shield(onThePageBefore);
