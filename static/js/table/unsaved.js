// The list of taps that did not land, beside what was recorded instead. It stays until they are recorded or discarded.

import { writeSentence } from "../support/writing.js";
import { shieldRepeats } from "../support/touch.js";
import { gone, request } from "./connection.js";
import { base, discard, held, queued, runs, sendAgain, sinceOf, takesBack } from "./outbox.js";
import { page, version } from "./screen.js";
import { flush } from "./sync.js";

let panel;
let drawn;
// What the log holds since the first of them was made, and the version that this runs up to.
let meanwhile = { told: [] };

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function button(text, act, properties) {
  const onclick = () => {
    act();
    flush();
    draw();
    (panel ?? page().querySelector("h1")).focus({ preventScroll: true });
  };
  return element("button", { type: "button", onclick, ...properties }, text);
}

function line([text, run], _, all) {
  const why = takesBack(run[0]) ? "It is never sent again, as it could now act on another move." : run[0].held.reason;
  const remove = all.length > 1 && button("×", () => discard(run));
  if (remove) remove.setAttribute("aria-label", `Leave out: ${text}`);
  return element("li", {}, element("span", {}, writeSentence(element("span"), text), why && writeSentence(element("small", { className: "error" }), why)), remove);
}

function record(taps) {
  const token = page().querySelector("[name=csrf_token]")?.value;
  sendAgain(taps, { version: meanwhile.version ?? version(), etag: meanwhile.etag ?? page().dataset.etag, ...(token && { csrf_token: token }) });
}

function draw() {
  const taps = held();
  const state = JSON.stringify([taps, meanwhile, gone(), queued().length > 0]);
  if (state === drawn) return;
  drawn = state;
  if (!taps.length) return void (panel = panel?.remove());
  const isNew = !panel;
  if (isNew) page().before((panel = element("section", { id: "unsaved", className: "notice", tabIndex: -1 })));
  panel.setAttribute("aria-labelledby", "unsaved-title");
  const { told, earlier } = meanwhile;
  const theirs = [...(earlier ? [`${earlier} earlier, in the log.`] : []), ...runs(told.map((text) => ({ told: text }))).map(([text]) => text)].map((text) => element("li", {}, writeSentence(element("span"), text)));
  const label = taps.some((tap) => tap.held.objection) ? "Record them anyway" : "Record them";
  const disabled = gone() || queued().length > 0;
  panel.replaceChildren(
    element("h2", { id: "unsaved-title" }, "Not recorded from this phone"),
    element("ul", {}, ...runs(taps).map(line)),
    ...(told.length ? [element("h2", {}, "Recorded meanwhile"), element("ul", { className: "theirs" }, ...theirs)] : []),
    element("div", { className: "pair" }, button("Discard", () => discard(taps)), !taps.every(takesBack) && button(label, () => record(taps), { className: "main", disabled })),
  );
  shieldRepeats();
  if (isNew && !document.querySelector(".sheet[open]")) panel.focus();
}

let asked = 0;

// Once the queue is through, so that the list is whole and does not grow under a finger.
async function refresh() {
  const mine = ++asked;
  if (held().length && !gone()) {
    if (queued().length && !panel) return;
    const since = Math.min(...held().map(sinceOf));
    const news = await request(`${base}/since/${since}`).then((response) => response.json()).catch(() => ({ told: [] }));
    if (mine !== asked) return;
    meanwhile = news;
  }
  draw();
}

for (const name of ["held", "shown", "updated", "connection"]) document.addEventListener(name, refresh);
refresh();
