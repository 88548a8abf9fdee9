// Fills in and animates the drawing in templates/table/bouquet.html.

import { play } from "./motion.js";

const SPRING = "cubic-bezier(.3, 1.5, .6, 1)";

export const blooms = (bouquet) => [...bouquet.querySelectorAll(".bloom")];
const setPicture = (use, picture) => use.setAttribute("href", use.getAttribute("href").replace(/#.*/, `#${picture}`));

// Puts a full hand's flowers, the prize and the grade's ribbon in a bouquet.
// Each flower has an `id`, and `initials` if it has no picture of its own.
export function fill(bouquet, flowers, prize, grade) {
  blooms(bouquet).forEach((bloom, at) => {
    const { id, initials = "" } = flowers[at];
    bloom.dataset.card = id;
    setPicture(bloom.querySelector("use"), `f-${initials ? "plain" : id}`);
    bloom.querySelector("text").textContent = initials;
  });
  setPicture(bouquet.querySelector(".ribbon"), `ribbon-${grade}`);
  const medal = bouquet.querySelector(".prize");
  medal.textContent = prize;
  if (prize > 99) medal.setAttribute("textLength", 46);
  else medal.removeAttribute("textLength");
}

// The leaves fan out, each flower springs up its stem, and the ribbon is pulled tight. The prize shows throughout.
export function gather(bouquet, delay = 0) {
  const leaves = bouquet.firstElementChild;
  play(leaves, { transform: ["scale(.2, .6)", "none"] }, delay, 450, SPRING);
  blooms(bouquet).forEach((bloom, at) => {
    play(bloom, { transform: ["translateY(70px) scale(0)", "none"] }, delay + 60 * at, 450, SPRING);
  });
  const tightening = ["scale(.8)", "scale(.8) rotate(-8deg)", "scale(1.12) rotate(4deg)", "none"];
  play(bouquet.querySelector(".ribbon"), { transform: tightening }, delay, 900);
}
