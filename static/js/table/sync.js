// Keeping in step with the server: this phone's taps go out through the outbox, and other phones' come in by polling.

import { resting, stayAwake } from "../support/awake.js";
import { store } from "../support/drafts.js";
import { afterFrame } from "../support/touch.js";
import { foresee } from "./ahead.js";
import { gone, request, restrain, status } from "./connection.js";
import { add, base, discard, hold, landed, queued, reread, runs, takesBack } from "./outbox.js";
import { announcing, anyBusy, page, parse, restOn, show, update, version } from "./screen.js";
import { conclude, current, rename } from "./trail.js";

const POLL_MS = 1000;
const RETRY_MS = 1500;
const SLOW_MS = 500;
const STALLED_MS = 2000;
const SETTLE_MS = 500;

const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const emit = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
// The page was drawn on this phone, from its own taps.
export const local = () => "local" in page().dataset;

// The keys of the queued taps that the screen shows already.
const seen = new Set();
let sending;
// Whether the queue has waited long enough to say so, and so long that its players may have looked away.
let slow = false;
let stalled = false;
// The link being followed.
let visit;
// Counts changes of screen, so that a slow poll cannot drag the game back.
let epoch = 0;
// The tag of the page last fetched, and whether a busy form kept part of it, or all of it, off the screen.
let known = page().dataset.tag;
let behind = false;
let overtaken = false;
let unanswered = false;
// The table's own screen, as it was when a link led away from it.
let parked;
let shownAt = location.href;

export const shows = ({ key }) => seen.has(key);
const outOfDate = () => !queued().every(shows);
const isTable = (url) => url === location.origin + base;
const canReturn = () => gone() && !local() && parked && version(parked.root) === version();

function report() {
  for (const link of page().querySelectorAll(`a.tool[href="${base}"]`)) link.toggleAttribute("data-offline", Boolean(canReturn()));
  restrain(outOfDate());
  // The latest first, as there may be no room for all.
  if (queued().length) status(slow ? `Not saved yet: ${runs(queued()).map(([text]) => text).reverse().join(" ")}` : "");
  else if (resting()) status("Resting. Tap anywhere to catch up.");
  else if (unanswered || gone()) status(local() ? "No connection. This phone keeps score." : "No connection. Trying again…");
  else status(overtaken ? "Another phone has moved the game on. Tap here to see." : "", overtaken && base);
}

function project(root) {
  seen.clear();
  for (const tap of queued()) if (foresee(root, tap)) seen.add(tap.key);
}

// Behind a tap that the screen does not show yet, only − and + and gains are taken: any other button may be another player's by then.
export function send(tap) {
  if (tap.repeats || !outOfDate()) {
    add(tap);
    visit = null;
    if (announcing(() => foresee(page(), tap))) {
      seen.add(tap.key);
      emit("foreseen");
    }
  } else slow = true;
  flush();
}

export function flush() {
  epoch++;
  report();
  if (queued().length) sending ??= drain();
}

async function drain() {
  // Starting a request is slow enough to hold up the frame that shows the tap.
  await afterFrame();
  for (let tap; (tap = queued()[0]); ) {
    const timers = [setTimeout(() => ((slow = true), report()), SLOW_MS), setTimeout(stall, STALLED_MS)];
    const answer = await load(tap.url, { method: "POST", body: new URLSearchParams(tap.fields), headers: { Prefer: "return=representation" } });
    timers.forEach(clearTimeout);
    if (!answer) {
      stall();
      await sleep(RETRY_MS);
      continue;
    }
    emit("answered", { tap, answer });
    await (answer.ok ? accept : refuse)(tap, answer);
    report();
  }
  sending = slow = stalled = null;
  if (local()) tick();
}

function stall() {
  const first = !stalled;
  slow = stalled = true;
  if (first) emit("stalled");
  report();
  if (first && outOfDate()) document.getElementById("connection").scrollIntoView({ block: "nearest" });
}

function accept(tap, answer) {
  const foreseen = seen.has(tap.key);
  landed(tap, answer);
  store(tap.draft, null);
  if (visit || local()) return foreseen && carryOn(answer);
  project(answer.root);
  const others = foreseen && version(answer.root) !== answer.number;
  if (others && anyBusy()) return takeNews(answer);
  display(answer, conclude, { sparing: foreseen });
  if (others && !tap.repeats) settle();
}

// The screen stays, and already shows the entry with this number.
function carryOn({ number, etag }) {
  const state = { version: number, etag };
  for (const field of page().querySelectorAll("[name=version]")) if (Number(field.value) === number - 1) restOn(field, state);
  if (version() === number - 1) Object.assign(page().dataset, state);
}

// A refusal goes back to the screen that it came from only if nothing is lost by that. Any other tap is held.
async function refuse(tap, answer) {
  const watched = !stalled && !(tap.move && answer.status === 409);
  const form = !tap.move && !tap.seat && !takesBack(tap);
  visit = null;
  if (queued().length === 1 && !tap.again && (watched || form)) {
    discard([tap]);
    return display(answer, rename, { refused: tap.draft });
  }
  const notice = answer.root.querySelector("[role=alert]");
  // Until the table is back on the screen, the tap keeps its place and no other is taken.
  seen.clear();
  report();
  const table = tap.fields.do && !tap.typed && answer.root.dataset.version ? answer : ((await load(base)) ?? answer);
  const { reason = notice?.textContent, objection } = notice?.dataset ?? {};
  hold(tap, answer.status === 409 ? {} : { reason, objection: objection || undefined });
  store(tap.draft, null);
  table.root.querySelector("#notice")?.remove();
  project(table.root);
  display(table, conclude);
  emit("held");
}

// Null if there was no answer.
async function load(url, options) {
  try {
    const response = await request(url, options);
    const { ok, status, headers } = response;
    const parsed = parse(await response.text());
    unanswered = !parsed.root;
    const address = new URL(headers.get("Content-Location") ?? response.url, location).href;
    return parsed.root && { ...parsed, ok, status, url: address, number: Number(headers.get("Entry-Number")), etag: headers.get("Entry-Tag") ?? "" };
  } catch {
    unanswered = true;
    return null;
  }
}

// `how` puts the address in the history. `refused` is the draft of a form that came back unrecorded.
function display(answer, how, { refused, sparing, complete } = {}) {
  epoch++;
  const left = { title: document.title, root: page(), url: shownAt };
  show(answer, answer.url, sparing);
  if (isTable(shownAt) && !left.root.isConnected) parked = left;
  shownAt = answer.url;
  complete?.();
  how(answer.url);
  known = page().dataset.tag;
  behind = local();
  overtaken = false;
  emit("shown", { refused });
  report();
}

// For a page that a game's script has drawn with every queued tap on it. It stays until the server has them all.
export function showLocal(title, root, url, how, complete) {
  visit = null;
  for (const { key } of queued()) seen.add(key);
  display({ title, root, url }, how, { complete });
}

// A link waits for the taps before it, or its page would lack them.
export async function go(url, how) {
  if (local()) return emit("retraced", url);
  const mine = (visit = { url, how });
  epoch++;
  returnToTable();
  while (mine === visit) {
    await sending;
    const answer = mine === visit && (await load(url));
    if (mine !== visit) return;
    if (answer) {
      visit = null;
      return display(answer, how);
    }
    report();
    await sleep(RETRY_MS);
  }
}

function returnToTable() {
  if (!isTable(visit?.url) || !canReturn()) return;
  const [table, { how }] = [parked, visit];
  parked = visit = null;
  table.root.querySelector(".sheet[open]")?.removeAttribute("open");
  project(table.root);
  display(table, how);
}

async function poll() {
  const mine = epoch;
  const response = await request(`${base}/${page().dataset.live}`, { headers: { "If-None-Match": `W/"${known}"` }, cache: "no-store" });
  unanswered = false;
  if (mine !== epoch || (local() && anyBusy())) return;
  if ([404, 410].includes(response.status)) return location.reload();
  if (response.status === 304 && !(behind && !anyBusy())) return;
  const address = current();
  const answer = await load(address);
  if (!answer?.root.dataset.version || mine !== epoch || address !== current()) return;
  if (!local()) takeNews(answer);
  else if (!anyBusy()) display(answer, rename);
}

function takeNews(answer) {
  const news = answer.root.dataset.tag !== known;
  known = answer.root.dataset.tag;
  behind = anyBusy();
  overtaken = !update(answer);
  if (!overtaken) emit("updated");
  if (news) stayAwake();
  if (news && !behind) settle();
}

function settle() {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

let polling = false;

async function tick() {
  if (polling || document.hidden) return;
  // They may be those of a tab that has been closed.
  if (queued().length) return flush();
  // A form does not follow the game, but must learn that the server is back.
  if (!("live" in page().dataset)) return gone() && (await load(base), report());
  polling = true;
  if (!resting()) await poll().catch(() => (unanswered = true));
  polling = false;
  report();
}

document.addEventListener("connection", () => {
  returnToTable();
  // A link must not open by itself an hour later. Back has changed the address already, and so goes on.
  if (gone() && visit?.how !== rename) visit = null;
  report();
});

addEventListener("storage", () => {
  reread();
  report();
  emit("held");
});

// On plain http, a page that is left cannot be had again.
addEventListener("beforeunload", (event) => gone() && !navigator.serviceWorker?.controller && event.preventDefault());

// A game's modules add their ways to foresee first.
document.addEventListener("ready", () => {
  stalled = queued().length > 0;
  // On a later page, the first may have landed already.
  if (Number(queued()[0]?.fields.version) === version()) project(page());
  flush();
});

for (const name of ["visibilitychange", "pageshow", "online"]) addEventListener(name, tick);
setInterval(tick, POLL_MS);
