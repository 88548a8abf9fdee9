// The result of a count that is not stored. templates/fleur/outcome.html has every element that it fills in.

import { write, writeSentence } from "../support/writing.js";
import { counted, ordinal, ranking } from "../support/places.js";
import { countOn } from "./questions.js";

function view(form, name) {
  for (const part of form.closest("main").querySelectorAll("[data-view]")) part.hidden = part.dataset.view !== name;
  document.getElementById("notice")?.remove();
  scrollTo(0, 0);
}

export function showQuestions(form) {
  view(form, "count");
  form.closest(".final-count").querySelector("h1").focus();
}

export function showResult(form) {
  const { everyone, players, lines, totals, places, ties, verdict } = countOn(form);
  const outcome = form.closest("main").querySelector(".outcome");
  const leftOut = everyone.filter((each) => each.named && !players.includes(each));
  const notes = [...ties, ...leftOut.map(({ name }) => `${name} has no figures, and is left out.`)];
  const banner = (text) => writeSentence(Object.assign(document.createElement("p"), { className: "banner tie" }), text);
  writeSentence(outcome.querySelector("h2"), `${verdict} with ${counted(Math.max(...totals), "point")}!`);
  outcome.querySelector(".ties").replaceChildren(...notes.map(banner));
  outcome.querySelectorAll(".explained").forEach((card, rank) => {
    const at = ranking(places)[rank];
    card.hidden = at === undefined;
    if (card.hidden) return;
    [ordinal(places[at]), players[at].name, totals[at]].forEach((text, part) => write(card.firstElementChild.children[part], text));
    card.querySelectorAll("li").forEach((item, line) => {
      const { points, text } = lines[at][line];
      item.classList.toggle("missed", !points);
      writeSentence(item.querySelector("span"), text);
      write(item.querySelector("b"), points ? `+${points}` : "0");
    });
  });
  view(form, "result");
  outcome.querySelector("h2").focus({ preventScroll: true });
}
