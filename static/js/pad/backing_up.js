// Runs Back up and Restore, under a list of this phone's games.

import "../support/capable.js";
import { counted } from "../support/words.js";
import { write } from "../support/writing.js";
import { saveFile } from "../table/export.js";
import { backupText, report, restoring, sheetsIn } from "./backup.js";
import { Refusal } from "./refusal.js";
import { localTime } from "./sheet.js";
import { erase, find, ids, isUnstored, saveNew } from "./store.js";

// A browser holds 5 MB of sheets. Their backup is larger, since each game in it has its own deck.
const MOST_MB = 32;

const byId = (id) => document.getElementById(id);
const readable = (sheets) => sheets.filter(({ unreadable }) => !unreadable);

function say(text, isError = false) {
  const message = byId("backup-message");
  message.className = isError ? "error" : "banner";
  write(message, text);
  message.scrollIntoView({ block: "nearest" });
}

function backUp() {
  const all = ids().map(find);
  const sheets = readable(all);
  if (!sheets.length) return say("The score pad has no games in this browser to back up.", true);
  const name = `score-pad-${localTime().slice(0, 10)}.json`;
  saveFile(new File([backupText(sheets)], name, { type: "application/json" }));
  const damaged = all.length - sheets.length;
  const leftOut = damaged ? ` It leaves out ${counted(damaged, "game")} that cannot be read.` : "";
  return say(`The backup holds ${counted(sheets.length, "game")}.${leftOut}`);
}

// Unlike `file.text()`, a FileReader follows a byte-order mark, so a file that was saved as UTF-16 is read too.
const textOf = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Refusal("The browser could not open it."));
    reader.readAsText(file);
  });

// Stores an outcome's sheet, and returns whether it fitted. A new game that did not fit is not kept half stored.
function store({ how, sheet }) {
  if (!sheet || !isUnstored(saveNew(sheet))) return true;
  if (how !== "extended") erase(sheet.id);
  return false;
}

async function restore(file) {
  if (file.size > MOST_MB * 1024 * 1024) throw new Refusal(`It is larger than the limit of ${MOST_MB} MB.`);
  const sheets = sheetsIn(await textOf(file), JSON.parse(byId("blank-sheets").textContent));
  const outcomes = restoring(sheets, readable(ids().map(find)));
  const stored = outcomes.filter(store);
  const lost = outcomes.length - stored.length;
  // The lists redraw on this event, as they do when another tab changes a sheet.
  dispatchEvent(new Event("storage"));
  if (!lost) return say(report(stored));
  const full = `This browser would not store ${counted(lost, "game")}. Erase some older games, and restore again.`;
  return say(stored.length ? `${report(stored)} ${full}` : full, true);
}

byId("back-up").addEventListener("click", backUp);

byId("restore").addEventListener("change", async ({ target }) => {
  try {
    if (target.files.length) await restore(target.files[0]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(`Nothing was restored from that file. ${error.message}`, true);
  } finally {
    // The same file can then be chosen again.
    target.value = "";
  }
});
