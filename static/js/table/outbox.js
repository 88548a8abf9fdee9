// Keeps this phone's taps in storage until the server has recorded each, or the players have discarded it.
//
// A tap has its `key`, the `url` and `fields` to post, and the sentence that it is `told` by.
// It is queued, to be sent in order, unless it is `held` as a conflict for the players to decide.
// A tap with a `seat` changes only that seat's tallies.

import { tapFromFirstRelease } from "../pad/migration.js";
import { attempt } from "../support/storage.js";

export const isUndoOrRedo = ({ fields }) => fields.do === "undo" || fields.do === "redo";
// Returns the version that the phone showed when the tap was made.
export const versionSeen = (tap) => tap.since ?? tap.fields.version;

const without = (taps, unwanted) => taps.filter((tap) => !unwanted.some(({ key }) => key === tap.key));
const withFields = (tap, fields) => ({ ...tap, fields: { ...tap.fields, ...fields } });
const upgraded = (tap) => (tap.told ? tap : tapFromFirstRelease(tap));

// Leaves out each tap that is followed by its undo, and that undo. `canCancel` limits which taps this applies to.
export function withoutUndone(taps, canCancel = () => true) {
  const kept = [];
  for (const tap of taps) {
    const before = kept[kept.length - 1];
    if (tap.fields.do === "undo" && before && !isUndoOrRedo(before) && canCancel(before)) kept.pop();
    else kept.push(tap);
  }
  return kept;
}

// Returns the taps that remain once the server has recorded one as entry `number`.
function remainingAfter(taps, recorded, { number, etag }) {
  // A tap that changed nothing has no number. Its undo is dropped, as it would take back some other move.
  const changedNothing = (tap) => !number && tap.key === recorded.key;
  const remaining = without(withoutUndone(taps, changedNothing), [recorded]);
  // A later tap was made knowing of this one, so it moves on to the new version. It must not skip another phone's move,
  // unless both taps count for the same seat.
  return remaining.map((tap) => {
    const version = Number(tap.fields.version);
    const sameSeat = tap.seat && tap.seat === recorded.seat;
    const movesOn = version === number - 1 || (sameSeat && version < number);
    return movesOn && !tap.held ? withFields(tap, { version: number, etag }) : tap;
  });
}

// Groups consecutive taps that have the same sentence. Returns a pair for each group: its sentence, and its taps.
export function groupBySentence(taps) {
  const groups = [];
  for (const tap of taps) {
    const last = groups[groups.length - 1];
    if (last?.[0].told === tap.told) last.push(tap);
    else groups.push([tap]);
  }
  return groups.map((group) => {
    const sentence = group[0].told.replace(/\.$/, "");
    const times = group.length > 1 ? ` (×${group.length})` : "";
    return [`${sentence}${times}.`, group];
  });
}

export class Outbox {
  // Whether the browser refused the latest change, so that the taps last only as long as the page.
  unstored = false;
  #taps = [];

  // `storage` is a SafeStorage, and `base` is the table's path.
  constructor(storage, base) {
    this.storage = storage;
    this.name = `outbox:${base}`;
    this.reread();
  }

  queued = () => this.#taps.filter((tap) => !tap.held);
  conflicts = () => this.#taps.filter((tap) => tap.held);

  // Reads the taps from storage again, since another tab may have changed them.
  reread() {
    if (this.unstored) return;
    // If the stored taps cannot be read, those in memory stay.
    const stored = this.storage.read(this.name, this.#taps) ?? [];
    this.#taps = attempt(() => stored.map(upgraded), this.#taps);
  }

  add(tap) {
    this.#change((all) => [...without(all, [tap]), tap]);
  }

  discard(taps) {
    this.#change((all) => without(all, taps));
  }

  // Removes a tap that the server has recorded.
  confirm(tap, answer) {
    this.#change((all) => remainingAfter(all, tap, answer));
  }

  // Holds a refused tap as a conflict, with the later taps that may depend on it.
  // The only taps that stay queued are counts for other seats, up to the first tap that is not a count.
  hold(refused, refusal) {
    this.#change(() => {
      const taps = this.conflicts();
      let holdsAll = !refused.seat;
      for (const tap of withoutUndone(this.queued())) {
        if (!tap.seat) holdsAll = true;
        const held = tap.key === refused.key ? refusal : {};
        taps.push(holdsAll || tap.seat === refused.seat ? { ...tap, held } : tap);
      }
      return taps;
    });
  }

  // Queues conflicts again, with these `fields`. An undo or redo is dropped, as it would now act on some other move.
  sendAgain(taps, fields) {
    function requeued({ held, ...tap }) {
      const force = held.objection ?? tap.fields.force ?? "";
      const updated = withFields(tap, { ...fields, force, tapped_in: tap.round ?? "" });
      return { ...updated, again: true, since: versionSeen(tap) };
    }

    const again = taps.filter((tap) => !isUndoOrRedo(tap)).map(requeued);
    this.#change((all) => [...without(all, taps), ...again]);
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
