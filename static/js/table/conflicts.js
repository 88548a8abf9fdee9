// Lists the taps that the server refused, beside what was recorded instead, until the players record or discard them.

import { shieldRepeats } from "../support/touch.js";
import { elements, html, sayHere, writeMarkup } from "../support/writing.js";
import { isUndoOrRedo, groupBySentence, versionSeen } from "./outbox.js";
import { page, version } from "./screen.js";
import { connection, isGone } from "./server.js";

const NEVER_AGAIN = "It is never sent again, as it could now act on another move.";
const [section] = elements(
  html`<section id="unsaved" class="notice" tabindex="-1" aria-labelledby="unsaved-title"></section>`,
);

function conflictLines(taps) {
  const all = groupBySentence(taps);
  return all.map(([sentence, run], at) => {
    const reason = isUndoOrRedo(run[0]) ? NEVER_AGAIN : run[0].held.reason;
    const error = reason && html`<small class="error">${sayHere(reason)}</small>`;
    const remove =
      all.length > 1 && html`<button type="button" value="${at}" aria-label="Leave out: ${sentence}">×</button>`;
    return html`<li><span><span>${sayHere(sentence)}</span>${error}</span>${remove}</li>`;
  });
}

// `told` has the sentences of the latest moves, and `earlier` counts those that were left out.
function recordedMeanwhile({ told, earlier }) {
  if (!told.length) return "";
  const sentences = groupBySentence(told.map((text) => ({ told: text }))).map(([sentence]) => sentence);
  if (earlier) sentences.unshift(`${earlier} earlier, in the log.`);
  const lines = sentences.map((sentence) => html`<li><span>${sayHere(sentence)}</span></li>`);
  return html`<h2>Recorded meanwhile</h2><ul class="theirs">${lines}</ul>`;
}

function recordButton(taps, disabled) {
  if (taps.every(isUndoOrRedo)) return "";
  const label = taps.some((tap) => tap.held.objection) ? "Record them anyway" : "Record them";
  return html`<button type="button" class="main" value="record" ${disabled && "disabled"}>${label}</button>`;
}

function sectionMarkup(taps, meanwhile, disabled) {
  return html`
    <h2 id="unsaved-title">Not recorded from this phone</h2><ul>${conflictLines(taps)}</ul>
    ${recordedMeanwhile(meanwhile)}
    <div class="pair"><button type="button" value="discard">Discard</button>${recordButton(taps, disabled)}</div>`;
}

// Returns the function that brings the list up to date. `flush` is called once the players have decided.
export function listConflicts(outbox, base, flush) {
  let taps = [];
  // What the log has gained since the first of those taps was made, with its latest `version` and `etag`.
  let meanwhile = { told: [] };
  let drawnMarkup = "";
  let refreshCount = 0;

  function draw() {
    taps = outbox.conflicts();
    if (!taps.length) return section.remove();
    const markup = sectionMarkup(taps, meanwhile, isGone() || outbox.queued().length > 0);
    if (markup.outerHTML !== drawnMarkup) writeMarkup(section, markup);
    drawnMarkup = markup.outerHTML;
    if (!section.isConnected) {
      page().before(section);
      if (!document.querySelector(".panel[open]")) section.focus();
    }
    shieldRepeats();
  }

  function currentFields() {
    const fields = { version: meanwhile.version ?? version(), etag: meanwhile.etag ?? page().dataset.etag };
    const token = page().querySelector("[name=csrf_token]")?.value;
    if (token) fields.csrf_token = token;
    return fields;
  }

  // A button's value is "record", "discard", or the number of a line to leave out.
  section.addEventListener("click", ({ target }) => {
    const choice = target.closest("button")?.value;
    if (!choice) return;
    if (choice === "record") {
      outbox.sendAgain(taps, currentFields());
    } else if (choice === "discard") {
      outbox.discard(taps);
    } else {
      const [, run] = groupBySentence(taps)[choice];
      outbox.discard(run);
    }
    flush();
    draw();
    const next = section.isConnected ? section : page().querySelector("h1");
    next.focus({ preventScroll: true });
  });

  return async function refresh() {
    const thisRefresh = ++refreshCount;
    if (outbox.conflicts().length && !isGone()) {
      // The list first appears once the queue is empty, so that it does not grow under a finger.
      if (outbox.queued().length && !section.isConnected) return;
      const since = Math.min(...outbox.conflicts().map(versionSeen));
      const answer = await connection.request(`${base}/since/${since}`);
      if (thisRefresh !== refreshCount) return;
      meanwhile = answer?.response.ok ? JSON.parse(answer.body) : { told: [] };
    }
    draw();
  };
}
