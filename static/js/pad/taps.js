// Turns taps into a sheet's entries. A tap's `fields` are those that a table's form would send.

import { setupEntry } from "./players.js";
import { askUnlessForced, Refusal } from "./refusal.js";
import { games, replay } from "./replay.js";
import { seatsEntries } from "./seats.js";
import { newId, VERSION, withKey } from "./sheet.js";

// Returns the tap's entry or entries, or nothing.
function entriesFor(sheet, fields) {
  switch (fields.do.split(":")[0]) {
    case "undo":
      if (!sheet.undoable) throw new Refusal("There is nothing to undo.");
      return { type: "undo" };
    case "redo":
      if (!sheet.undone.length) throw new Refusal("There is nothing to redo.");
      return { type: "redo" };
    case "set-up":
      return setupEntry(sheet, fields);
    case "newcomer":
    case "leave":
    case "return":
    case "up":
      return seatsEntries(sheet, fields);
    default:
      return games[sheet.game].entryFor(sheet, fields);
  }
}

// Returns the sheet after a tap, or the same one if nothing changes.
export function tapped(sheet, fields) {
  const added = [entriesFor(sheet, fields)].flat().filter(Boolean);
  if (!added.length) return sheet;
  const next = replay({ ...sheet, entries: [...sheet.entries, ...added.map(withKey)] });
  if (!["undo", "redo"].includes(fields.do)) askUnlessForced(fields, games[sheet.game].questions?.(sheet, next) ?? []);
  return next;
}

// Begins a sheet at a hand-over. `table` is the sheet that a table's page brought. Its `from` has the table's `id`, the
// `tag` and `version` of its log, and the number of `inherited` entries, which the pad shows and cannot change.
// This function adds:
//
//   taps       the taps that were still queued, which the table must not keep
//   named      the keys of those that the sheet could not take, until the players add or dismiss them
//   dismissed  the keys of those that they have added or dismissed
//   carried    the length of the log once it had taken the other taps
//
// `live` are the taps that no undo has cancelled, and `fieldsOf` gives null for one that the pad must not take.
// `offered` has any figures that were typed into the final count.
export function fromTable(table, { taps = [], live = [], fieldsOf = () => null, offered = {} } = {}) {
  let sheet = replay({ ...table, version: VERSION, id: newId(table.setup.game) });
  const named = [];
  for (const tap of live) {
    const next = withQueuedTap(sheet, fieldsOf(tap));
    if (next === sheet) named.push(tap.key);
    sheet = next;
  }
  const added = { taps, named, carried: sheet.entries.length, offered: { ...table.from.offered, ...offered } };
  return { ...sheet, from: { ...table.from, ...added } };
}

function withQueuedTap(sheet, fields) {
  try {
    return fields ? tapped(sheet, fields) : sheet;
  } catch (refusal) {
    if (refusal instanceof Refusal) return sheet;
    throw refusal;
  }
}
