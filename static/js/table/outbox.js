// This phone's taps, kept in localStorage until each is recorded or discarded by hand.
// A tap is queued, to be sent in order, or `held`, to wait for the players' word. One with a `seat` counts only that seat's own.

import { page } from "./screen.js";

export const base = page().dataset.base;
const STORE = `outbox:${base}`;

let taps = [];
// Without storage a tap is still sent again, though not after a reload.
let storing = true;

// Earlier releases stored a `label`, and a seat only in the button's value.
const upgraded = (tap) => (tap.told ? tap : { ...tap, told: tap.label, move: tap.repeats, seat: tap.repeats ? tap.fields.do.split(":")[1] : undefined });

// Another tab may have changed them.
export function reread() {
  try {
    if (storing) taps = (JSON.parse(localStorage.getItem(STORE)) ?? []).map(upgraded);
  } catch {
    storing = false;
  }
}

function change(edit) {
  reread();
  taps = edit(taps);
  try {
    if (taps.length) localStorage.setItem(STORE, JSON.stringify(taps));
    else localStorage.removeItem(STORE);
  } catch {
    storing = false;
  }
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
export const queued = () => taps.filter((tap) => !tap.held);
export const held = () => taps.filter((tap) => tap.held);
export const takesBack = ({ fields }) => fields.do === "undo" || fields.do === "redo";
// The version that the phone showed when the tap was made.
export const sinceOf = (tap) => tap.since ?? tap.fields.version;
const withFields = (tap, fields) => ({ ...tap, fields: { ...tap.fields, ...fields } });

export const add = (tap) => change((all) => [...all.filter(({ key }) => key !== tap.key), tap]);
export const discard = (gone) => change((all) => all.filter((tap) => !gone.some(({ key }) => key === tap.key)));

// The taps behind it were made knowing of it, but of nothing that another phone recorded.
export function landed(tap, { number, etag }) {
  const knows = ({ fields: { version }, seat }) => Number(version) === number - 1 || (seat && seat === tap.seat && version < number);
  change((all) => all.filter(({ key }) => key !== tap.key).map((next) => (!next.held && knows(next) ? withFields(next, { version: number, etag }) : next)));
}

// What was tapped after it may rest on it, and waits too. Only one seat's count never rests on another's.
export function hold(tap, why) {
  let resting = !tap.seat;
  change((all) => all.map((next) => {
    if (next.held) return next;
    if (next.key === tap.key) return { ...next, held: why };
    resting ||= !next.seat;
    return resting || next.seat === tap.seat ? { ...next, held: {} } : next;
  }));
}

export const explain = (some, reason) => change((all) => all.map((tap) => (tap.held && some.has(tap.key) ? { ...tap, held: { reason } } : tap)));

// An undo would now take back some other move.
export function sendAgain(listed, fields) {
  const again = listed.filter((tap) => !takesBack(tap)).map(({ held: why, ...tap }) => {
    const force = why.objection ?? tap.fields.force ?? "";
    return { ...withFields(tap, { ...fields, force, tapped_in: tap.round ?? "" }), again: true, since: sinceOf(tap) };
  });
  change((all) => [...all.filter((tap) => !listed.some(({ key }) => key === tap.key)), ...again]);
}

// Runs of one sentence are said once: [sentence, its taps].
export function runs(some) {
  const found = [];
  for (const tap of some) {
    const last = found[found.length - 1];
    if (last?.[0].told === tap.told) last.push(tap);
    else found.push([tap]);
  }
  return found.map((run) => [`${run[0].told.replace(/\.$/, "")}${run.length > 1 ? ` (×${run.length})` : ""}.`, run]);
}

reread();
