// From a table whose server is gone to the score pad, in the same page.

import { openPad, pads } from "../pad/pad.js";
import { fromTable } from "../pad/sheet.js";
import { all, find, keepNew } from "../pad/store.js";
import { withoutUndone } from "./outbox.js";

export const unsavedAt = (base) => all().find(({ from }) => from?.address === base);

// A phone keeps a game in one way at a time, so a table with an unsaved sheet opens on that.
export function resumePad(base) {
  const sheet = find(new URLSearchParams(location.search).get("sheet")) ?? unsavedAt(base);
  if (sheet) openPad({ path: base, sheetId: sheet.id });
  return Boolean(sheet);
}

// The queued taps go with the sheet. Those that the screen does not show are named on it, for the players to add.
export function handOver(base, table, outbox, isShown) {
  // Another tab may have gone on to the pad already.
  if (resumePad(base)) return;
  const { query, offered } = pads[table.game].carried();
  const taps = withoutUndone(outbox.queued(), isShown);
  const paused = taps.filter((_, at) => taps.slice(0, at + 1).every(isShown));
  const others = taps.slice(paused.length);
  const withdrawn = outbox
    .queued()
    .filter((tap) => !paused.includes(tap))
    .map(({ key }) => key);
  const missing = others.filter((tap) => !isShown(tap));
  const start = { ...table, offered: { ...table.offered, ...offered } };
  const sheet = keepNew(fromTable(start, { address: base, paused, withdrawn, missing }, others.filter(isShown)));
  outbox.discard(outbox.queued());
  openPad({ path: base, sheetId: sheet.id }, query);
}
