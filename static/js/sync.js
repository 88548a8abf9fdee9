// Keeping in step with the server: this phone's taps go out through an outbox, and other phones' come in by polling.

import { anyBusy, page, parse, show, update, version } from "./screen.js";

const POLL_MS = 1000;
const RETRY_MS = 1500;
const TIMEOUT_MS = 8000;
const SLOW_MS = 500;
const SETTLE_MS = 500;
const IDLE_MS = 20 * 60 * 1000;

export const base = page().dataset.base;
const STORE = `outbox:${base}`;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const request = (url, options) => fetch(url, { ...options, signal: AbortSignal.timeout?.(TIMEOUT_MS) });

// Each tap stays here, and in localStorage, until the server has answered it.
let outbox = stored();
let sending = false;
// Counts changes of screen, so that a slow answer cannot drag the game back.
let epoch = 0;
// The version last fetched, and whether a busy form kept part of it off the screen.
let known = version();
let behind = false;
let lastActive = Date.now();
let wakeLock;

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
  document.body.classList.toggle("waiting", outbox.length > 0);
}

function status(text) {
  const bar = document.getElementById("connection");
  if (bar.textContent !== text) bar.textContent = text;
}

function unsaved() {
  if (outbox.length) status(`Not saved yet: ${outbox.length > 1 ? `${outbox.length} taps` : outbox[0].label}. Trying again…`);
}

// `repeats` marks − and +, which may queue up. Any other tap needs the answer to the last one first.
export function send(url, fields, label, repeats) {
  if (outbox.length && !(repeats && outbox.every((tap) => tap.repeats))) return unsaved();
  if (repeats) fields.key = [...crypto.getRandomValues(new Uint32Array(4))].join("-");
  keep([{ key: fields.key, url, fields, label, repeats }]);
  flush();
}

async function flush() {
  if (sending) return;
  sending = true;
  let refused = false;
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
    // The taps behind this one were made knowing of it.
    const seen = answer.ok && answer.root.dataset.version;
    keep(outbox.slice(1).map((next) => (seen ? { ...next, fields: { ...next.fields, version: seen } } : next)), tap);
    if (refused && answer.ok) update(answer);
    else display(answer, "replaceState");
    refused ||= !answer.ok;
  }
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

function display(answer, how) {
  epoch++;
  if (how) history[how](null, "", answer.url);
  show(answer, answer.url);
  known = version();
  behind = false;
}

export async function go(url, how) {
  const mine = ++epoch;
  const answer = await load(url);
  if (mine !== epoch) return;
  status(answer ? "" : "No connection. Try again in a moment.");
  if (answer) display(answer, how);
  else unsaved();
}

async function poll() {
  const mine = epoch;
  const response = await request(`${base}/pulse`, { headers: { "If-None-Match": `W/"${known}"` }, cache: "no-store" });
  if (mine !== epoch) return;
  if (response.status === 404) return location.reload();
  if (response.status >= 500) throw new Error("unavailable");
  status("");
  if (response.status === 304 && !(behind && !anyBusy())) return;
  const address = location.href;
  const answer = await load(address);
  if (!answer?.root.dataset.version || mine !== epoch || address !== location.href) return;
  const news = version(answer.root) !== known;
  known = version(answer.root);
  behind = anyBusy();
  update(answer);
  if (!news) return;
  lastActive = Date.now();
  if (behind) return;
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

let polling = false;

async function tick() {
  if (polling || document.hidden || outbox.length || !("live" in page().dataset)) return;
  if (Date.now() - lastActive > IDLE_MS) {
    wakeLock?.release();
    return status("Resting. Tap anywhere to catch up.");
  }
  polling = true;
  await poll().catch(() => outbox.length || status("No connection. This screen may be behind."));
  polling = false;
}

async function wake() {
  const rested = Date.now() - lastActive > IDLE_MS;
  lastActive = Date.now();
  if (rested) tick();
  if (document.hidden || (wakeLock && !wakeLock.released)) return;
  // Absent on plain http, and refused on a low battery.
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

for (const name of ["pointerdown", "keydown"]) addEventListener(name, wake, true);
for (const name of ["visibilitychange", "pageshow", "online"]) addEventListener(name, () => (wake(), tick()));
setInterval(tick, POLL_MS);
flush();
