// From the score pad back to the table that a sheet began at.

import { Outbox } from "../table/outbox.js";
import { connection, gone, stranded } from "../table/server.js";
import { restrain } from "../table/status.js";
import { pad, tableOf } from "./parts.js";
import { send } from "./sending.js";
import { isUntouched, namedTaps } from "./sheet.js";
import { erase, home } from "./store.js";

const PROBE_MS = 1500;
const NAMED = "The score pad named this. Record it only if you did not add it there.";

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

// The pad was opened and never used, so the queued taps go on as if it had not been.
function drop(sheet) {
  const outbox = new Outbox(() => localStorage, tableOf(sheet));
  for (const tap of sheet.from.taps) if (!sheet.from.dismissed?.includes(tap.key)) outbox.add(tap);
  leaveFor(tableOf(sheet), sheet);
}

// A tap that the sheet still names is listed at the table. It takes a new key, as the old one may have been undone.
function onSaved({ table, question }, sheet) {
  const outbox = new Outbox(() => localStorage, table);
  for (const tap of namedTaps(sheet)) {
    const [key, url] = [`${tap.key}+`, tap.url.replace(tableOf(sheet), table)];
    outbox.add({ ...tap, key, url, fields: { ...tap.fields, key }, held: { reason: NAMED } });
  }
  location.replace(question ?? table);
}

export async function saveToTable(sheet) {
  if (isUntouched(sheet)) return drop(sheet);
  document.body.classList.add("saving-sheet");
  await send(sheet.id, onSaved).finally(() => document.body.classList.remove("saving-sheet"));
}
