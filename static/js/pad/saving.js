// From the score pad back to the table that a sheet began at.

import { ask } from "../support/notices.js";
import { local } from "../support/storage.js";
import { Outbox, withoutUndone } from "../table/outbox.js";
import { connection, gone, stranded } from "../table/server.js";
import { restrain } from "../table/status.js";
import { pad, tableOf } from "./parts.js";
import { send } from "./sending.js";
import { isUntouched, namedTaps } from "./sheet.js";
import { erase, home } from "./store.js";

const PROBE_MS = 1500;
const NAMED = "The score pad named this. Record it only if you did not add it there.";
const UNLISTED =
  "The sheet is saved. This phone cannot store what it named, so add this at the table if it is missing:";

let probe;

// Called for each screen of a sheet that has a table. On plain http, only what stays in the page can be used without it.
export function watchServer() {
  const stays = (control) =>
    !stranded() || (control.matches("a") ? control.pathname === pad.path : control.value !== "erase");
  connection.onChange = () => {
    restrain(gone(), stays);
    document.getElementById("to-table")?.toggleAttribute("disabled", gone());
  };
  connection.onChange();
  probe ??= setInterval(() => document.hidden || connection.request(`${home}healthz`), PROBE_MS);
}

export function leaveFor(address, sheet) {
  erase(sheet.id);
  location.replace(address);
}

// Puts the taps in that table's outbox, and says whether the browser stored them.
function queue(table, taps) {
  const outbox = new Outbox(local, table);
  for (const tap of taps) outbox.add(tap);
  return !outbox.unstored;
}

// A tap that the sheet still names is listed at the table. It takes a new key, as the old one may have been undone.
function onSaved({ table, question }, sheet) {
  const listed = namedTaps(sheet).map((tap) => {
    const [key, url] = [`${tap.key}+`, tap.url.replace(tableOf(sheet), table)];
    return { ...tap, key, url, fields: { ...tap.fields, key }, held: { reason: NAMED } };
  });
  const goOn = () => location.replace(question ?? table);
  if (queue(table, listed)) goOn();
  else ask(`${UNLISTED} ${listed.map(({ told }) => told).join(" ")}`, { "Go to the table": goOn });
}

export async function saveToTable(sheet) {
  const taps = sheet.from.taps.filter(({ key }) => !sheet.from.dismissed?.includes(key));
  // A tap that its undo cancelled must not be sent now. If it had landed, only a Save takes it back.
  const noneCancelled = withoutUndone(taps, ({ key }) => !sheet.from.named.includes(key)).length === taps.length;
  // If the pad was opened and never used, the queued taps go on as if it had not been.
  if (isUntouched(sheet) && noneCancelled && queue(tableOf(sheet), taps)) return leaveFor(tableOf(sheet), sheet);
  document.body.classList.add("saving-sheet");
  await send(sheet.id, onSaved).finally(() => document.body.classList.remove("saving-sheet"));
}
