// Saves a sheet from the score pad to the table that it began at.

import { ask } from "../support/notices.js";
import { local } from "../support/storage.js";
import { Outbox, withoutUndone } from "../table/outbox.js";
import { connection, isGone, isStranded } from "../table/server.js";
import { disableControls } from "../table/status.js";
import { pad, tableOf } from "./addresses.js";
import { send } from "./sending.js";
import { isUntouched, namedTaps } from "./sheet.js";
import { erase, home } from "./store.js";

const PROBE_MS = 1500;
const NAMED = "The score pad named this. Record it only if you did not add it there.";
const UNLISTED =
  "The sheet is saved. This phone cannot store what it named, so add this at the table if it is missing:";

let probeTimer;

// On plain http with no server, only the controls that stay in this page can be used.
function worksOffline(control) {
  if (!isStranded()) return true;
  return control.matches("a") ? control.pathname === pad.path : control.value !== "erase";
}

function refreshControls() {
  disableControls(isGone(), worksOffline);
  document.getElementById("to-table")?.toggleAttribute("disabled", isGone());
}

function probe() {
  if (!document.hidden) connection.request(`${home}healthz`);
}

// Keeps the controls in step with whether the server is there. It is called for each screen of a table's sheet.
export function watchServer() {
  connection.onChange = refreshControls;
  refreshControls();
  probeTimer ??= setInterval(probe, PROBE_MS);
}

// Erases the sheet, and goes to `address`.
export function leaveFor(address, sheet) {
  erase(sheet.id);
  location.replace(address);
}

// Puts the taps in that table's outbox, and returns whether the browser stored them.
function queue(table, taps) {
  const outbox = new Outbox(local, table);
  for (const tap of taps) outbox.add(tap);
  return !outbox.unstored;
}

// A tap that the sheet still names becomes a conflict at the table. Its key is new, as the old may have been undone.
function onSaved({ table, question }, sheet) {
  const listed = namedTaps(sheet).map((tap) => {
    const key = `${tap.key}+`;
    const url = tap.url.replace(tableOf(sheet), table);
    return { ...tap, key, url, fields: { ...tap.fields, key }, held: { reason: NAMED } };
  });
  const goOn = () => location.replace(question ?? table);
  if (queue(table, listed)) goOn();
  else ask(`${UNLISTED} ${listed.map(({ told }) => told).join(" ")}`, { "Go to the table": goOn });
}

export async function saveToTable(sheet) {
  const taps = sheet.from.taps.filter(({ key }) => !sheet.from.dismissed?.includes(key));
  // A tap that its undo cancelled must not be sent now. If the server had recorded it, only a Save takes it back.
  const noneCancelled = withoutUndone(taps, ({ key }) => !sheet.from.named.includes(key)).length === taps.length;
  // If the pad was opened and never used, the queued taps go on as if it had not been.
  if (isUntouched(sheet) && noneCancelled && queue(tableOf(sheet), taps)) return leaveFor(tableOf(sheet), sheet);
  document.body.classList.add("saving-sheet");
  await send(sheet.id, onSaved).finally(() => document.body.classList.remove("saving-sheet"));
}
