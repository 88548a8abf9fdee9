// A scored hand: its sheaf, and the combos below it. It fills in `scored` of templates/sheaf/scored.html.

import { blooms, fill, gather } from "../support/bouquet.js";
import { appear, once, play, still } from "../support/motion.js";
import { counted } from "../support/places.js";
import { bestSwap, countsIn, flowerOf, grade, handText, rulingsNamed, score, total } from "./sheaf.js";

const COMBO_MS = 700;
const SLIDING_MS = 250;
const TAPPED_MS = 1800;

// The first line's turn comes once the flowers have opened.
const arrival = (line) => 600 + line * COMBO_MS;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// `ids` are the hand's cards.
export function fillSheaf(bouquet, deck, ids, reading) {
  const hand = countsIn(deck, ids);
  fill(bouquet, ids.map((id) => flowerOf(deck, id)), total(deck, hand, reading), grade(deck, hand, reading));
}

export function drawScored(root, deck, ids, reading) {
  const [part, hand] = [(selector) => root.querySelector(selector), countsIn(deck, ids)];
  const card = ([id, missing]) => element("i", `f-${id}${missing ? " ghost" : ""}`, flowerOf(deck, id).initials);
  const combo = ({ cards, text }) => element("div", "combo", element("span", "cards", ...cards.map(card)), element("span", "", text));
  const item = (points, content) => element("li", "", element("b", "", points ? `+${points}` : "0"), " ", content);
  const line = (own) => item(own.points, combo(own));
  const row = ({ name, points, lines }) =>
    lines.length > 1 ? item(points, element("div", "", element("strong", "", name), element("ul", "combos", ...lines.map(line)))) : line(lines[0]);

  const { variety, groups, missed } = score(deck, hand, reading);
  const swap = bestSwap(deck, hand, reading);
  fillSheaf(part(".bouquet"), deck, ids, reading);
  part(".sheaf .unseen").textContent = counted(total(deck, hand, reading), "point");
  part(".cheer").hidden = grade(deck, hand, reading) < 3;
  part(".hand-text").textContent = handText(deck, ids);
  part(".made").replaceChildren(...(ids.length ? [line(variety), ...groups.map(row)] : []));
  part(".rulings").textContent = rulingsNamed(deck, hand, reading).join(" ");
  part(".advice").hidden = !swap && !missed.length;
  part(".advice p").textContent = swap;
  part(".missed").replaceChildren(...missed.map((own) => element("li", "", combo(own))));
}

const cardsOf = (line) => [...line.querySelectorAll(".cards i")].map(({ classList }) => classList[0].slice("f-".length));

// A line with the same cards as an earlier one in its row, such as a second pair, is about the next such flowers.
function flowersOf(line, all) {
  const cards = cardsOf(line);
  const row = line.parentElement.matches(".made") ? [line] : [...line.parentElement.children];
  const earlier = row.slice(0, row.indexOf(line)).filter((other) => cardsOf(other).join() === cards.join()).length;
  return [...new Set(cards)].flatMap((id) => {
    const needed = cards.filter((card) => card === id).length;
    return all.filter(({ dataset }) => dataset.card === id).slice(0, needed * (earlier + 1)).slice(-needed);
  });
}

function light(line, delay, duration) {
  const all = blooms(line.closest(".scored"));
  const lit = flowersOf(line, all);
  const hold = (target, style) => target.animate([{ ...style, offset: 0.2 }, { ...style, offset: 0.8 }], { delay, duration, id: "show" });
  hold(line, { backgroundColor: getComputedStyle(line).getPropertyValue("--gold") });
  for (const bloom of all) hold(bloom, lit.includes(bloom) ? { transform: still() ? "none" : "scale(1.18)" } : { opacity: 0.3 });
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

// The sheaf is gathered, and then the combos arrive one by one. The first is there from the start.
export function present(root) {
  if (still()) return;
  const lines = [...root.querySelectorAll(".made .combo")].map((combo) => combo.parentElement);
  gather(root.querySelector(".bouquet"));
  follow(root.querySelector(".made"), lines);
  lines.forEach((line, at) => {
    if (at) appear(line, arrival(at));
    if (!line.previousElementSibling) appear(line.parentElement.closest("li"), arrival(at));
    light(line, arrival(at), COMBO_MS);
  });
}

once(".scored[data-once]", present);

document.addEventListener("click", ({ target }) => {
  const line = target.closest(".scored .made li");
  if (line) light(line, 0, TAPPED_MS);
});
