// From a table whose server is gone to the score pad, in the same page.

import { openPad, pads } from "../pad/pad.js";
import { tableOf } from "../pad/parts.js";
import { fromTable } from "../pad/sheet.js";
import { find, keepNew, unsaved } from "../pad/store.js";
import { takesBack, withoutUndone } from "./outbox.js";

export const unsavedAt = (base) => unsaved().find((sheet) => tableOf(sheet) === base);

// A phone keeps a game in one way at a time, so a table with an unsaved sheet opens on that.
export function resumePad(base) {
  const sheet = find(new URLSearchParams(location.search).get("sheet")) ?? unsavedAt(base);
  if (sheet) openPad({ path: base, sheetId: sheet.id });
  return Boolean(sheet);
}

// The queued taps become the sheet's first entries. One that it cannot take is named on it, for the players to add.
export function handOver(base, table, outbox, isShown) {
  // Another tab may have gone on to the pad already.
  if (resumePad(base)) return;
  const [pad, taps] = [pads[table.setup.game], outbox.queued()];

  // A tap from an earlier page may be in the table's log already, so neither it nor its undo can be taken on trust.
  const isNew = (tap) => isShown(tap) || Number(tap.fields.version) === table.from.version;

  function fieldsOf(tap) {
    // No question stops a tap that the screen has shown.
    if (isShown(tap)) return { ...tap.fields, force: "1" };
    if (!tap.fields.do || takesBack(tap) || !isNew(tap)) return null;
    const { round } = Object.fromEntries(new URL(tap.url).searchParams);
    return { round, ...tap.fields, force: tap.fields.force || tap.fields.instead };
  }

  const sheet = keepNew(
    fromTable(table, { taps, live: withoutUndone(taps, isNew), fieldsOf, offered: pad.offered?.() }),
  );
  outbox.discard(taps);
  openPad({ path: base, sheetId: sheet.id }, pad.query(sheet));
}
