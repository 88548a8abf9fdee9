// Updates a scored hand as its cards are picked, and presents it. templates/sheaf/shared/scored.html is its markup.

import "./templates.js";
import { blooms, fill, gather } from "../support/bouquet.js";
import { macrosOf } from "../support/jinja.js";
import { morph } from "../support/morph.js";
import { appear, once, play, prefersReducedMotion } from "../support/motion.js";
import { counted } from "../support/words.js";
import { elements, write } from "../support/writing.js";
import { deckView, explainedHand, flowerOf } from "./sheaf.js";

const COMBO_MS = 700;
const SLIDING_MS = 250;
const TAPPED_MS = 1800;

// The first line's turn comes once the flowers have opened.
const arrival = (line) => 600 + line * COMBO_MS;

// The parts are updated in place, so that an animation goes on, an open fold stays open, and little is laid out again.
export function drawScored(root, deck, ids, reading) {
  const { advice, combos_made, line_count } = macrosOf("sheaf/shared/scored.html");
  const part = (selector) => root.querySelector(selector);
  const hand = explainedHand(deck, ids, reading);
  const fold = document.getElementById("advice");
  write(part(".hand-text"), hand.text);
  write(part(".rulings"), hand.rulings.join(" "));
  morph(part(".made"), elements(combos_made(deckView(deck), hand.rows))[0], false);
  fold.hidden = !hand.complete;
  // The rest is hidden until the seventh card, and its drawings are slow to change.
  if (!hand.complete) return;
  const flowers = ids.map((id) => flowerOf(deck, id));
  fill(part(".bouquet"), flowers, hand.total, hand.grade);
  write(part(".sheaf .unseen"), counted(hand.total, "point"));
  part(".cheer").hidden = hand.grade < 3;
  root.dataset.lines = line_count(hand.rows).outerHTML;
  fold.replaceChildren(fold.firstElementChild, ...elements(advice(deckView(deck), hand)));
}

const cardsOf = (line) =>
  [...line.querySelectorAll(".cards i")].map(({ classList }) => classList[0].slice("f-".length));

// A line with the same cards as an earlier one in its row, such as a second pair, is about the next such flowers.
function flowersOf(line, all) {
  const cards = cardsOf(line);
  const row = line.parentElement.matches(".made") ? [line] : [...line.parentElement.children];
  const earlier = row.slice(0, row.indexOf(line)).filter((other) => cardsOf(other).join() === cards.join()).length;
  return [...new Set(cards)].flatMap((id) => {
    const needed = cards.filter((card) => card === id).length;
    return all
      .filter(({ dataset }) => dataset.card === id)
      .slice(0, needed * (earlier + 1))
      .slice(-needed);
  });
}

const goldOf = (element) => getComputedStyle(element).getPropertyValue("--gold");

function light(line, gold, delay, duration) {
  const all = blooms(line.closest(".scored"));
  const lit = flowersOf(line, all);
  const hold = (target, style) =>
    target.animate(
      [
        { ...style, offset: 0.2 },
        { ...style, offset: 0.8 },
      ],
      { delay, duration, id: "show" },
    );
  hold(line, { backgroundColor: gold });
  for (const bloom of all)
    hold(
      bloom,
      lit.includes(bloom) ? { transform: prefersReducedMotion() ? "none" : "scale(1.18)" } : { opacity: 0.3 },
    );
  for (const bloom of lit) hold(bloom.firstElementChild, { fillOpacity: 0.9 });
}

// The list slides up under the sheaf, so that each line is in view as it arrives, and slides back at the end.
function follow(list, lines) {
  const { top } = list.getBoundingClientRect();
  const buttons = document.querySelector(".onward")?.getBoundingClientRect().top;
  const floor = buttons > top ? Math.min(buttons, innerHeight) : innerHeight;
  const duration = arrival(lines.length + 2);
  const keyframes = lines.flatMap((line, at) => {
    const box = line.getBoundingClientRect();
    const transform = `translateY(${Math.max(Math.min(floor - box.bottom, 0), top - box.top)}px)`;
    const leaves = at < lines.length - 1 ? arrival(at + 1) - SLIDING_MS : duration - 2 * SLIDING_MS;
    return [arrival(at), leaves].map((time) => ({ transform, offset: time / duration, easing: "ease-in-out" }));
  });
  play(list, keyframes, 0, duration, "linear");
}

// The style sheet sizes the bouquet to leave room for its combos. While they arrive, it has its full size.
function giveWay(root, delay) {
  const bouquet = root.querySelector(".bouquet");
  const { height, maxHeight } = getComputedStyle(bouquet);
  if (parseFloat(maxHeight) > parseFloat(height)) play(bouquet, { height: [maxHeight, height] }, delay, 2 * SLIDING_MS);
}

// The sheaf is gathered, and then the combos arrive one by one. The first is there from the start.
export function present(root) {
  if (prefersReducedMotion()) return;
  const lines = [...root.querySelectorAll(".made .combo")].map((combo) => combo.parentElement);
  // Each animation makes the browser work the styles out again, so all that is read from them is read first.
  const gold = goldOf(root);
  giveWay(root, arrival(lines.length + 2) - 2 * SLIDING_MS);
  follow(root.querySelector(".made"), lines);
  gather(root.querySelector(".bouquet"));
  lines.forEach((line, at) => {
    if (at) appear(line, arrival(at));
    if (!line.previousElementSibling) appear(line.parentElement.closest("li"), arrival(at));
    light(line, gold, arrival(at), COMBO_MS);
  });
}

once(".scored[data-once]", present);

document.addEventListener("click", ({ target }) => {
  const line = target.closest(".scored .made li");
  if (line) light(line, goldOf(line), 0, TAPPED_MS);
});

// The fold lies at the foot of the screen, and would open behind the bottom bar.
document.addEventListener(
  "toggle",
  ({ target }) => target.id === "advice" && target.open && target.scrollIntoView({ block: "nearest" }),
  true,
);
