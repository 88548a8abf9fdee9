// The list of taps that did not land, beside what was recorded instead. It stays until they are recorded or discarded.

import { shieldRepeats } from "../support/touch.js";
import { elements, html, sayHere, writeMarkup } from "../support/writing.js";
import { runs, sinceOf, takesBack } from "./outbox.js";
import { page, version } from "./screen.js";
import { connection, gone } from "./server.js";

const NEVER_AGAIN = "It is never sent again, as it could now act on another move.";
const [panel] = elements(
  html`<section id="unsaved" class="notice" tabindex="-1" aria-labelledby="unsaved-title"></section>`,
);

function line([text, [tap]], at, all) {
  const why = takesBack(tap) ? NEVER_AGAIN : tap.held.reason;
  const remove = all.length > 1 && html`<button type="button" value="${at}" aria-label="Leave out: ${text}">×</button>`;
  return html`<li><span><span>${sayHere(text)}</span>${why && html`<small class="error">${sayHere(why)}</small>`}</span>${remove}</li>`;
}

function markupFor(taps, { told, earlier }, disabled) {
  const theirs = [
    ...(earlier ? [`${earlier} earlier, in the log.`] : []),
    ...runs(told.map((text) => ({ told: text }))).map(([text]) => text),
  ];
  const record = html`<button type="button" class="main" value="record" ${disabled && "disabled"}
    >Record them${taps.some((tap) => tap.held.objection) && " anyway"}</button>`;
  return html`
    <h2 id="unsaved-title">Not recorded from this phone</h2><ul>${runs(taps).map(line)}</ul>
    ${told.length > 0 && html`<h2>Recorded meanwhile</h2><ul class="theirs">${theirs.map((text) => html`<li><span>${sayHere(text)}</span></li>`)}</ul>`}
    <div class="pair"><button type="button" value="discard">Discard</button>${!taps.every(takesBack) && record}</div>`;
}

// Gives the function that brings the list up to date. `flush` is called once the players have decided.
export function listConflicts(outbox, base, flush) {
  // The taps on show; and what the log holds since the first of them was made, up to its `version`.
  let [taps, meanwhile, drawn, asked] = [[], { told: [] }, "", 0];

  function draw() {
    taps = outbox.conflicts();
    if (!taps.length) return panel.remove();
    const markup = markupFor(taps, meanwhile, gone() || outbox.queued().length > 0);
    if (markup.outerHTML !== drawn) writeMarkup(panel, markup);
    drawn = markup.outerHTML;
    if (!panel.isConnected) {
      page().before(panel);
      if (!document.querySelector(".panel[open]")) panel.focus();
    }
    shieldRepeats();
  }

  panel.addEventListener("click", ({ target }) => {
    const choice = target.closest("button")?.value;
    if (!choice) return;
    const token = page().querySelector("[name=csrf_token]")?.value;
    const fields = {
      version: meanwhile.version ?? version(),
      etag: meanwhile.etag ?? page().dataset.etag,
      ...(token && { csrf_token: token }),
    };
    if (choice === "record") outbox.sendAgain(taps, fields);
    else outbox.discard(choice === "discard" ? taps : runs(taps)[choice][1]);
    flush();
    draw();
    (panel.isConnected ? panel : page().querySelector("h1")).focus({ preventScroll: true });
  });

  // It first appears once the queue is through, so that it is whole and does not grow under a finger.
  return async () => {
    const mine = ++asked;
    if (outbox.conflicts().length && !gone()) {
      if (outbox.queued().length && !panel.isConnected) return;
      const answer = await connection.request(`${base}/since/${Math.min(...outbox.conflicts().map(sinceOf))}`);
      if (mine !== asked) return;
      meanwhile = answer?.response.ok ? JSON.parse(answer.body) : { told: [] };
    }
    draw();
  };
}
