// Animates a result: the bars grow, the players take their places, and the name comes last.

import "../support/capable.js";
import { gather } from "../support/bouquet.js";
import { appear, once, play } from "../support/motion.js";
import { elements, html } from "../support/writing.js";

// These are the times at which the track and each of the three bonuses begin to grow.
const STAGES_MS = [100, 900, 1400, 1900];
const GROWING_MS = 450;
const PLACES_MS = 2400;
const WINNER_MS = 2900;

export function buildUp(winner) {
  const all = (selector) => [...winner.parentElement.querySelectorAll(`:scope ${selector}`)];
  for (const segment of all(".segments > svg")) {
    const [bar, label] = segment.children;
    const start = STAGES_MS[segment.dataset.stage];
    play(bar, { transform: ["scaleX(0)", "none"] }, start, GROWING_MS);
    appear(label, start + GROWING_MS / 2);
  }
  for (const word of all(".key > span")) appear(word, STAGES_MS[word.dataset.stage]);

  // The rows start in the order of the seats, since their own order would give the winner away.
  const rows = all(".glance > li");
  const gap = parseFloat(getComputedStyle(rows[0].parentElement).rowGap);
  let top = rows[0].offsetTop;
  for (const row of rows.sort((a, b) => a.dataset.seat - b.dataset.seat)) {
    play(row, { transform: [`translateY(${top - row.offsetTop}px)`, "none"] }, PLACES_MS, 500, "ease-in-out");
    top += row.offsetHeight + gap;
  }
  for (const figure of all(".glance :is(small, .sum)")) appear(figure, PLACES_MS);

  const [bouquet, ...verdict] = winner.children;
  appear(bouquet, PLACES_MS);
  gather(bouquet, PLACES_MS);
  const [suspense] = elements(html`<p class="suspense">And the winner is…</p>`);
  winner.append(suspense);
  play(suspense, { opacity: [1, 1] }, 0, PLACES_MS).finished.then(() => suspense.remove());
  for (const later of [...verdict, ...all("> :is(.tie, .actions ~ *)")]) appear(later, WINNER_MS);
}

// The result at /fleur is not a game's, so its page decides when to play it.
once("[data-base] #winner", buildUp);
