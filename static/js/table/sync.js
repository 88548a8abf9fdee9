// Keeping in step with the server: this phone's taps go out through an outbox, and other phones' come in by polling.

import { resting, stayAwake } from "../support/awake.js";
import { store } from "../support/drafts.js";
import { anyBusy, page, parse, show, update, version } from "./screen.js";
import { conclude, current, rename } from "./trail.js";

const POLL_MS = 1000;
const RETRY_MS = 1500;
const TIMEOUT_MS = 8000;
const SLOW_MS = 500;
const SETTLE_MS = 500;
const NO_CONNECTION = "No connection. Trying again…";

export const base = page().dataset.base;
const STORE = `outbox:${base}`;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const request = (url, options) => fetch(url, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });

// Each tap stays here, and in localStorage, until the server has answered it.
let outbox = stored();
let sending = false;
// Counts changes of screen, so that a slow answer cannot drag the game back.
let epoch = 0;
// The tag of the page last fetched, and whether a busy form kept part of it, or all of it, off the screen.
let known = page().dataset.tag;
let behind = false;
let overtaken = false;

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? [];
  } catch {
    return [];
  }
}

// Only the taps in question change, since another tab may have some of its own.
function keep(added, answered) {
  const others = (taps) => taps.filter(({ key }) => key !== answered?.key && !added.some((tap) => tap.key === key));
  outbox = [...others(outbox), ...added];
  try {
    const taps = [...others(stored()), ...added];
    if (taps.length) localStorage.setItem(STORE, JSON.stringify(taps));
    else localStorage.removeItem(STORE);
  } catch {
    // Without storage a tap is still sent again, though not after a reload.
  }
  document.body.classList.toggle("waiting", blocked());
}

function status(text, link) {
  const bar = document.getElementById("connection");
  if (bar.textContent === text) return;
  bar.textContent = link ? "" : text;
  if (link) bar.append(Object.assign(document.createElement("a"), { href: link, textContent: text }));
}

function named(taps) {
  const times = (label) => taps.filter((tap) => tap.label === label).length;
  const labels = [...new Set(taps.map(({ label }) => label))];
  return labels.map((label) => (times(label) > 1 ? `${label} (×${times(label)})` : label)).join("; ");
}

function unsaved() {
  if (outbox.length) status(`Not saved yet: ${named(outbox)}. Trying again…`);
}

// Taps may queue up behind − and +. After any other, the screen is out of date until its answer comes.
const blocked = () => outbox.some(({ repeats }) => !repeats);

export function send(url, fields, label, repeats, draft) {
  if (blocked()) return unsaved();
  if (repeats) fields.key = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  keep([{ key: fields.key, url, fields, label, repeats, draft }]);
  flush();
}

// A queued tap was made knowing of the one just recorded, but not of anything from another phone.
function following(next, recorded, version) {
  const seat = ({ fields }) => fields.do.split(":")[1];
  const knows = version === Number(next.fields.version) + 1 || (next.repeats && seat(next) === seat(recorded));
  return knows ? { ...next, fields: { ...next.fields, version } } : next;
}

async function flush() {
  if (sending) return;
  sending = true;
  const refused = [];
  while (outbox.length) {
    const tap = outbox[0];
    epoch++;
    const slow = setTimeout(unsaved, SLOW_MS);
    const answer = await load(tap.url, { method: "POST", body: new URLSearchParams(tap.fields) });
    clearTimeout(slow);
    if (!answer) {
      unsaved();
      await sleep(RETRY_MS);
      continue;
    }
    keep(answer.ok && tap.repeats ? outbox.slice(1).map((next) => following(next, tap, version(answer.root))) : [], tap);
    if (answer.ok) store(tap.draft, null);
    else refused.push(tap);
    if (refused.length && answer.ok) update(answer);
    else display(answer, answer.ok ? conclude : rename, !answer.ok && tap.draft);
  }
  if (refused.some(({ repeats }) => repeats)) document.querySelector("#notice p")?.append(` Left out: ${named(refused)}.`);
  status("");
  sending = false;
}

// Null if the server, or its database, did not answer.
async function load(url, options) {
  try {
    const response = await request(url, options);
    const parsed = parse(await response.text());
    const answered = parsed.root && response.status <= 500;
    return answered ? { ...parsed, ok: response.ok, url: response.url } : null;
  } catch {
    return null;
  }
}

// `how` puts the address in the history. `refused` is the draft of a form that came back unrecorded.
function display(answer, how, refused) {
  epoch++;
  show(answer, answer.url);
  how(answer.url);
  known = page().dataset.tag;
  behind = overtaken = false;
  document.dispatchEvent(new CustomEvent("shown", { detail: { refused } }));
}

export async function go(url, how) {
  const mine = ++epoch;
  for (let answer; mine === epoch; await sleep(RETRY_MS)) {
    answer = await load(url);
    if (mine !== epoch) return;
    if (!outbox.length) status(answer ? "" : NO_CONNECTION);
    if (answer) return display(answer, how);
  }
}

async function poll() {
  const mine = epoch;
  const response = await request(`${base}/${page().dataset.live}`, { headers: { "If-None-Match": `W/"${known}"` }, cache: "no-store" });
  if (mine !== epoch) return;
  if (response.status === 404) return location.reload();
  if (response.status >= 500) throw new Error("unavailable");
  if (response.status !== 304 || (behind && !anyBusy())) await refresh(mine);
  if (mine === epoch) status(overtaken ? "Another phone has moved the game on. Tap here to see." : "", overtaken && base);
}

async function refresh(mine) {
  const address = current();
  const answer = await load(address);
  if (!answer?.root.dataset.version || mine !== epoch || address !== current()) return;
  const news = answer.root.dataset.tag !== known;
  known = answer.root.dataset.tag;
  behind = anyBusy();
  overtaken = !update(answer);
  if (!overtaken) document.dispatchEvent(new Event("updated"));
  if (news) stayAwake();
  if (!news || behind) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

let polling = false;

async function tick() {
  if (polling || document.hidden || outbox.length || !("live" in page().dataset)) return;
  if (resting()) return status("Resting. Tap anywhere to catch up.");
  polling = true;
  await poll().catch(() => outbox.length || status(NO_CONNECTION));
  polling = false;
}

for (const name of ["visibilitychange", "pageshow", "online"]) addEventListener(name, tick);
setInterval(tick, POLL_MS);
keep([]);
flush();
