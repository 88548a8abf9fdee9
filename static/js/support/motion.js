// Plays animations over what the page already shows. A tap or a scroll ends them.
// None is played for someone who has asked for reduced motion.

import { local } from "./storage.js";

const SEEN = "seen-once";
const REMEMBERED = 100;

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

// Until its `delay` is over, the element holds its first keyframe.
export function play(element, keyframes, delay, duration, easing = "ease-out") {
  return element?.animate(keyframes, { delay, duration, easing, fill: "backwards", id: "show" });
}

export const appear = (element, delay) => play(element, { opacity: [0, 1] }, delay, 300);

function finishAll() {
  for (const animation of document.getAnimations()) {
    if (animation.id === "show") animation.finish();
  }
}

// The second half of a double tap lands on the shield, and must not end what the first half began.
function onClick({ target }) {
  if (!target.matches(".shield")) finishAll();
}

document.addEventListener("click", onClick, true);
for (const name of ["keydown", "touchmove", "wheel", "beforeprint"]) {
  addEventListener(name, finishAll, { capture: true, passive: true });
}

let seen = [];

// Notes that this browser has seen `key`, and returns whether it was new.
function firstTime(key) {
  // If storage is blocked, only this page remembers.
  seen = local.read(SEEN, seen) ?? [];
  if (seen.includes(key)) return false;
  seen = [key, ...seen].slice(0, REMEMBERED);
  local.write(SEEN, seen);
  return true;
}

// Calls `show` with the element of a game's page that `selector` finds, the first time that this browser sees it.
// The element's data-once holds what would make it new again, such as the scores.
export function once(selector, show) {
  for (const name of ["ready", "shown", "updated"]) {
    document.addEventListener(name, () => {
      const element = document.querySelector(selector);
      if (!element || prefersReducedMotion()) return;
      const { base } = document.getElementById("page").dataset;
      if (firstTime(`${base} ${element.dataset.once}`)) show(element);
    });
  }
}
