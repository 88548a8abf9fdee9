// Finishing a table on the score pad, and keeping those figures as its final count once the server is back.

import "../support/capable.js";
import { writeSentence } from "../support/writing.js";
import { gone } from "../table/connection.js";
import { base, explain, held, newKey, queued, runs } from "../table/outbox.js";
import { keepPadFetched } from "../table/pad.js";
import { page, version } from "../table/screen.js";
import { send, shows } from "../table/sync.js";
import { showQuestions, showResult } from "./outcome.js";
import { fieldsOf, fill } from "./questions.js";

const STORE = `pad:${base}`;
const padForm = () => document.getElementById("pad-form");
const padFields = () => fieldsOf(padForm());

// The pad as the server last drew it, and the copy of it that is on the screen, if any.
let markup;
let pad;
// The figures that the table showed as the pad opened, the keys of the unsaved taps in them, and the version and log that they rest on.
let offered;
let included;
let expected;
// What was changed on the pad: the round, and for each field what the table showed and what was entered.
let changes = recall();

function recall() {
  try {
    return JSON.parse(localStorage.getItem(STORE));
  } catch {
    return null;
  }
}

function remember(changed) {
  changes = changed;
  try {
    if (changed) localStorage.setItem(STORE, JSON.stringify(changed));
    else localStorage.removeItem(STORE);
  } catch {
    // The open page still has them.
  }
  document.body.classList.toggle("on-the-pad", Boolean(changed));
}

// What is on the screen may be ahead of the server, or typed into a count.
function lastKnown() {
  const figures = JSON.parse(document.getElementById("stranded").dataset.figures);
  for (const { dataset } of page().querySelectorAll("[data-figure]")) figures[dataset.figure] = dataset.value;
  for (const { name, value } of page().querySelectorAll("[data-draft]:not(#recount) [type=number], #recount .unsaved")) figures[name] = value;
  return Object.fromEntries(padFields().map(({ name }) => [name, String(figures[name] ?? "")]));
}

function open() {
  document.body.insertAdjacentHTML("afterbegin", markup);
  pad = document.getElementById("pad");
  offered = lastKnown();
  expected = { version: version(), etag: page().dataset.etag };
  // The end of a round changes no figure.
  included = new Set(queued().filter((tap) => shows(tap) || tap.fields.do === "end-round").map(({ key }) => key));
  const missing = runs([...held(), ...queued()].filter(({ key }) => !included.has(key))).map(([text]) => text);
  if (missing.length) writeSentence(pad.querySelector(".banner"), `Not in these figures: ${missing.join(" ")}`).hidden = false;
  const standing = Object.entries(changes?.fields ?? {}).filter(([name, [shown]]) => shown === offered[name]);
  fill(padForm(), { ...offered, ...Object.fromEntries(standing.map(([name, [, entered]]) => [name, entered])) });
  pad.open = true;
  pad.addEventListener("toggle", close);
  follow();
  scrollTo(0, 0);
  pad.querySelector("h1").focus();
}

function close() {
  if (pad.open) return;
  pad = pad.remove();
  follow();
  scrollTo(0, 0);
  (document.getElementById("notice") ?? page().querySelector("h1")).focus({ preventScroll: true });
}

function keep() {
  const fields = { ...Object.fromEntries(new FormData(padForm())), key: newKey(), ...expected, from_pad: 1 };
  explain(included, "The figures from the score pad include it.");
  send({ key: fields.key, url: padForm().action, fields, told: "The final count" });
  follow();
}

function follow() {
  if (pad) pad.querySelector("[data-keep]").disabled = gone() || queued().length > 0;
  // The round that it was opened in may be ended by a tap that was waiting, here or on another phone.
  const movedOn = page().matches(".result") || page().dataset.round - 1 > changes?.round;
  remember(movedOn && !pad ? null : changes);
}

keepPadFetched((html) => {
  markup = html;
  follow();
});

document.addEventListener("click", ({ target, defaultPrevented }) => {
  if (target.closest("[data-pad]")) open();
  else if (target.closest("#pad :is([data-ask], [data-sure])") && !defaultPrevented) showResult(padForm());
  else if (target.closest("#pad [data-recount]")) showQuestions(padForm());
  else if (target.closest("[data-keep]")) keep();
  else if (target.closest("[data-forget-pad]")) remember(null);
});

document.addEventListener("input", ({ target }) => {
  if (!pad?.contains(target)) return;
  const changed = padFields().filter(({ name, value }) => value !== offered[name]);
  const { round } = page().dataset;
  remember(changed.length ? { round, fields: Object.fromEntries(changed.map(({ name, value }) => [name, [offered[name], value]])) } : null);
});

// Any other entry leaves the count out of date, and the server then shows it beside what it has.
document.addEventListener("answered", ({ detail: { tap, answer } }) => {
  if (included?.has(tap.key) && answer.number === expected.version + 1) expected = { version: answer.number, etag: answer.etag };
  if (tap.fields.from_pad) pad?.removeAttribute("open");
});

for (const name of ["shown", "updated", "connection"]) document.addEventListener(name, follow);
