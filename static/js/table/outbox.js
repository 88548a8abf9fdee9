// This phone's taps, kept in storage until each is recorded or discarded by hand.
// A tap is queued, to be sent in order, or `held` as a conflict, for the players' word. One with a `seat` counts only that seat's own.

import { tapFromFirstRelease } from "../pad/migration.js";
import { attempt } from "../support/storage.js";

export const takesBack = ({ fields }) => fields.do === "undo" || fields.do === "redo";
// The version that the phone showed when the tap was made.
export const sinceOf = (tap) => tap.since ?? tap.fields.version;

const among = (taps) => (tap) => taps.some(({ key }) => key === tap.key);
const withFields = (tap, fields) => ({ ...tap, fields: { ...tap.fields, ...fields } });
const upgraded = (tap) => (tap.told ? tap : tapFromFirstRelease(tap));

// A tap and the undo that follows it cancel each other, if the tap is one that `cancels`.
export function withoutUndone(taps, cancels = () => true) {
  return taps.reduce((kept, tap) => {
    const before = kept[kept.length - 1];
    return tap.fields.do === "undo" && before && !takesBack(before) && cancels(before)
      ? kept.slice(0, -1)
      : [...kept, tap];
  }, []);
}

// The taps that remain once one has landed. They were made knowing of it, but of nothing that another phone recorded.
// If it changed nothing, and so has no number, its undo would take back some other move.
export function after(taps, tap, { number, etag }) {
  const knows = ({ fields: { version }, seat }) =>
    Number(version) === number - 1 || (seat && seat === tap.seat && version < number);
  const others = withoutUndone(taps, ({ key }) => !number && key === tap.key).filter(({ key }) => key !== tap.key);
  return others.map((next) => (!next.held && knows(next) ? withFields(next, { version: number, etag }) : next));
}

// Runs of one sentence are said once: [sentence, its taps].
export function runs(taps) {
  const found = [];
  for (const tap of taps) {
    const last = found[found.length - 1];
    if (last?.[0].told === tap.told) last.push(tap);
    else found.push([tap]);
  }
  return found.map((run) => [`${run[0].told.replace(/\.$/, "")}${run.length > 1 ? ` (×${run.length})` : ""}.`, run]);
}

export class Outbox {
  // Whether the browser refused the latest change, so that the taps last only as long as the page.
  unstored = false;
  #taps = [];

  // `storage` is a SafeStorage, and `base` is the table's path.
  constructor(storage, base) {
    Object.assign(this, { storage, name: `outbox:${base}` });
    this.reread();
  }

  queued = () => this.#taps.filter((tap) => !tap.held);
  conflicts = () => this.#taps.filter((tap) => tap.held);

  // Another tab may have changed them.
  reread() {
    if (this.unstored) return;
    // If the stored taps cannot be read, those in memory stay.
    const stored = this.storage.read(this.name, this.#taps) ?? [];
    this.#taps = attempt(() => stored.map(upgraded), this.#taps);
  }

  add(tap) {
    this.#change((all) => [...all.filter(({ key }) => key !== tap.key), tap]);
  }

  discard(taps) {
    this.#change((all) => all.filter((tap) => !among(taps)(tap)));
  }

  landed(tap, answer) {
    this.#change((all) => after(all, tap, answer));
  }

  // What was tapped after it may rest on it, and waits too. Only one seat's count never rests on another's.
  hold(tap, why) {
    let resting = !tap.seat;
    const held = (next) => {
      resting ||= !next.seat;
      return resting || next.seat === tap.seat ? { ...next, held: next.key === tap.key ? why : {} } : next;
    };
    this.#change(() => [...this.conflicts(), ...withoutUndone(this.queued()).map(held)]);
  }

  // An undo is left out, as it would now take back some other move.
  sendAgain(taps, fields) {
    const again = taps
      .filter((tap) => !takesBack(tap))
      .map(({ held: why, ...tap }) => {
        const force = why.objection ?? tap.fields.force ?? "";
        return {
          ...withFields(tap, { ...fields, force, tapped_in: tap.round ?? "" }),
          again: true,
          since: sinceOf(tap),
        };
      });
    this.#change((all) => [...all.filter((tap) => !among(taps)(tap)), ...again]);
  }

  #change(edit) {
    this.reread();
    this.#taps = edit(this.#taps);
    if (this.#taps.length) {
      this.unstored = !this.storage.write(this.name, this.#taps);
    } else {
      this.storage.remove(this.name);
      this.unstored = false;
    }
  }
}
