// From the score pad back to the table that a sheet began at. Nothing is merged.

import { ask, tell } from "../support/notices.js";
import { after, Outbox } from "../table/outbox.js";
import { connection, gone, post, stranded } from "../table/server.js";
import { restrain } from "../table/status.js";
import { moveToServer } from "./moving.js";
import { pad } from "./parts.js";
import { entries, forTheTable } from "./sheet.js";
import { erase, home } from "./store.js";

const PROBE_MS = 1500;
const MOVED_ON = "The game at the table has moved on since this sheet began, so the two cannot be joined.";
const PARTLY_THERE = " Taps from before the score pad may be there already.";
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

// A tap that is still missing from the sheet is listed at the table. It takes a new key, as the old one may have been undone.
function backToTable(sheet) {
  const outbox = new Outbox(() => localStorage, sheet.from.address);
  for (const tap of sheet.from.missing) {
    const key = `${tap.key}+`;
    outbox.add({ ...tap, key, fields: { ...tap.fields, key }, held: { reason: NAMED } });
  }
  leaveFor(sheet.from.address, sheet);
}

// Gives "saved", the reason for a refusal, or null if there was no answer. The screen had shown the paused taps, so no question stops them.
async function sent(sheet) {
  for (let taps = sheet.from.paused; taps.length;) {
    const answer = await post({ ...taps[0], fields: { ...taps[0].fields, force: "1" } });
    if (!answer?.ok) return answer && MOVED_ON;
    taps = after(taps, taps[0], answer);
  }
  const options = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(forTheTable(sheet)),
  };
  const answer = await connection.request(sheet.from.saveAt, options);
  if (!answer || answer.response.ok) return answer && "saved";
  return answer.response.status === 409 ? MOVED_ON : JSON.parse(answer.text).error.text;
}

export async function saveToTable(sheet) {
  // A tap on the sheet meanwhile would leave the phone with it, unsaved.
  document.body.classList.add("saving-sheet");
  const outcome = await sent(sheet).finally(() => document.body.classList.remove("saving-sheet"));
  const { from } = sheet;
  if (!outcome) return tell("The app cannot be reached just now. The sheet is safe on this phone.");
  if (outcome === "saved" || !(from.paused.length || entries(sheet, from).length)) return backToTable(sheet);
  ask(outcome + (from.paused.length ? PARTLY_THERE : ""), {
    "Not now": null,
    "Discard the sheet": () => leaveFor(from.address, sheet),
    "Keep it as a separate game": () => moveToServer(sheet).then((address) => address && location.replace(address)),
  });
}
