// Moves a game from a table whose server is gone to the score pad, in the same page.

import { openPad, pads } from "../pad/pad.js";
import { tableOf } from "../pad/addresses.js";
import { fromTable } from "../pad/taps.js";
import { find, saveNew, unsaved } from "../pad/store.js";
import { isUndoOrRedo, withoutUndone } from "./outbox.js";

export const unsavedAt = (base) => unsaved().find((sheet) => tableOf(sheet) === base);

// Opens the pad if this table has an unsaved sheet, since a phone keeps a game in one place. Returns whether it did.
export function resumePad(base) {
  const sheet = find(new URLSearchParams(location.search).get("sheet")) ?? unsavedAt(base);
  if (sheet) openPad({ path: base, sheetId: sheet.id });
  return Boolean(sheet);
}

// The queued taps become the sheet's first entries.
// A tap that the sheet cannot hold is named on it, for the players to add.
export function handOver(base, table, outbox, isShown) {
  // Another tab may have gone on to the pad already.
  if (resumePad(base)) return;
  const pad = pads[table.setup.game];
  const taps = outbox.queued();

  // A tap from an earlier page may be in the table's log already, so neither it nor its undo can be taken on trust.
  const isNew = (tap) => isShown(tap) || Number(tap.fields.version) === table.from.version;

  // Returns the fields with which the pad records a tap, or null if it cannot.
  function fieldsOf(tap) {
    // A tap that the screen has shown is recorded without any question.
    if (isShown(tap)) return { ...tap.fields, force: "1" };
    if (!tap.fields.do || isUndoOrRedo(tap) || !isNew(tap)) return null;
    const { round } = Object.fromEntries(new URL(tap.url).searchParams);
    return { round, ...tap.fields, force: tap.fields.force || tap.fields.instead };
  }

  const live = withoutUndone(taps, isNew);
  const sheet = saveNew(fromTable(table, { taps, live, fieldsOf, offered: pad.offered?.() }));
  outbox.discard(taps);
  openPad({ path: base, sheetId: sheet.id }, pad.query(sheet));
}
