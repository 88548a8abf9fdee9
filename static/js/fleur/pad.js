// The score pad. Its fields are its only state, and templates/fleur/pad_parts.html has every element that it fills in.

import { counted, ordinal, ranking } from "../support/places.js";
import { finalCount } from "./final.js";

const FEWEST = 2;

export const padForm = () => document.getElementById("pad-form");
export const padFields = () => [...padForm().querySelectorAll("input:not([type=hidden])")];
const signed = (points) => (points ? `+${points}` : "0");

function write(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function playerOn(card, at) {
  const nameField = card.querySelector("[type=text]");
  const typed = nameField?.value.trim().replace(/\s+/g, " ");
  const fields = [...card.querySelectorAll("[type=number]")];
  const figure = ({ name, value }) => [name.split("_")[0], value ? Number(value) : name.startsWith("friends_") ? null : 0];
  return {
    ...Object.fromEntries(fields.map(figure)),
    card,
    name: typed || (nameField?.getAttribute("aria-label") ?? card.dataset.name),
    likes: card.dataset.likes,
    away: "away" in card.dataset,
    entered: fields.some(({ value }) => value),
    wrong: fields.find(({ validity }) => !validity.valid),
    playing: !nameField || at < FEWEST || Boolean(typed) || fields.some(({ value, validity }) => value || validity.badInput),
  };
}

function drawCard({ card, name, playing }, lines, total) {
  card.classList.toggle("unused", !playing);
  for (const control of card.querySelectorAll("[data-says]")) control.setAttribute("aria-label", `${name}: ${control.dataset.says}`);
  write(card.querySelector(".sum"), total ?? "");
  card.querySelectorAll(".bonus").forEach((bonus, at) => write(bonus, at && lines?.[at]?.points ? signed(lines[at].points) : ""));
}

function drawOutcome(outcome, players, count) {
  const ties = count.ties.map((textContent) => Object.assign(document.createElement("p"), { className: "banner tie", textContent }));
  outcome.querySelector(".ties").replaceChildren(...ties);
  const ranked = ranking(count.places);
  outcome.querySelectorAll(".explained").forEach((card, rank) => {
    const at = ranked[rank];
    card.hidden = at === undefined;
    if (card.hidden) return;
    [ordinal(count.places[at]), players[at].name, count.totals[at]].forEach((text, part) => write(card.firstElementChild.children[part], text));
    card.querySelectorAll("li").forEach((item, line) => {
      const { points, text } = count.lines[at][line];
      item.classList.toggle("missed", !points);
      write(item.querySelector("span"), text);
      write(item.querySelector("b"), signed(points));
    });
  });
}

export function draw() {
  const pad = padForm().closest(".pad");
  const numbers = JSON.parse(padForm().dataset.numbers);
  const seats = [...pad.querySelectorAll(".pad-seat")].map(playerOn);
  const players = seats.filter(({ playing }) => playing);
  const wrong = players.find((player) => player.wrong)?.wrong;
  const count = !wrong && players.some(({ entered }) => entered) ? finalCount(numbers, players) : null;
  for (const seat of seats) drawCard(seat, count?.lines[players.indexOf(seat)], count?.totals[players.indexOf(seat)]);
  const won = count?.verdict && `${count.verdict} with ${counted(Math.max(...count.totals), "point")}!`;
  const said = won || (count ? "A tie: enter their Garden Friends." : wrong ? `Enter a whole number from 0 to ${numbers.most}.` : "Enter everyone's figures.");
  for (const line of pad.querySelectorAll(".verdict, .winner h2")) write(line, said);
  const totals = count ? ranking(count.places).map((at) => `${players[at].name}: ${count.totals[at]}`) : [wrong?.getAttribute("aria-label")];
  write(pad.querySelector(".totals"), totals.join(" · "));
  pad.querySelector(".outcome").hidden = !count;
  if (count) drawOutcome(pad.querySelector(".outcome"), players, count);
}

export function fill(values) {
  for (const field of padFields()) field.value = values[field.name] ?? "";
  draw();
}

// The button without a value is the one that Enter presses.
document.addEventListener("click", (event) => {
  const button = event.target.closest("#pad-form [name=do]");
  if (!button) return;
  event.preventDefault();
  const [name, by] = button.value.split(":");
  const field = padForm().elements[name];
  if (!field) return document.activeElement.blur();
  field.value = Math.min(Math.max(Math.trunc(field.value) + Number(by), 0), field.max);
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", ({ target }) => target.form?.id === "pad-form" && draw());
