// The sheets in this browser.

import { attempt } from "../support/storage.js";
import { sheetFromVersion1 } from "./migration.js";
import { games, replay } from "./replay.js";
import { namesOf, VERSION } from "./sheet.js";
import * as storage from "./storage.js";

export { anyUnstored, home } from "./storage.js";

const SHEETS = `sheet:${storage.home}:`;
// A rulebook is larger than most games' logs, so those that share one name it by a digest of its text.
const RULEBOOKS = `rulebook:${storage.home}:`;

const currentStart = `{"version":${VERSION},`;

export const isUnstored = ({ id }) => storage.isUnstored(SHEETS + id);
export const begunAt = ({ id }) => Number(id.split("-")[1]) || 0;

// FNV-1a, since plain http has no crypto.subtle.
function digest(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

// The rulebook's name or, if it cannot be stored apart, the rulebook itself.
function shared(rulebook) {
  const text = JSON.stringify(rulebook);
  const name = digest(text);
  if (!storage.read(RULEBOOKS + name) || storage.isUnstored(RULEBOOKS + name)) storage.write(RULEBOOKS + name, text);
  return storage.read(RULEBOOKS + name) === text && !storage.isUnstored(RULEBOOKS + name) ? name : rulebook;
}

export function keep(sheet) {
  const { version, id, uid, created, setup, entries, from } = sheet;
  const rulebook = shared(sheet.rulebook);
  storage.write(SHEETS + id, JSON.stringify({ version, id, uid, created, setup, rulebook, entries, from }));
  return sheet;
}

export function keepNew(sheet) {
  // A browser that is short of space may otherwise clear the site's storage.
  navigator.storage?.persist?.().catch(() => {});
  return keep(sheet);
}

export const erase = (id) => storage.remove(SHEETS + id);

function parsed(id, text) {
  const found = JSON.parse(text);
  const stored = found.version === 1 ? sheetFromVersion1(found) : found;
  if (typeof stored.rulebook === "string") stored.rulebook = JSON.parse(storage.read(RULEBOOKS + stored.rulebook));
  const sheet = replay(stored);
  const sound = stored.version === VERSION && sheet.id === id && namesOf(sheet).every((name) => name.trim());
  if (!sound || !sheet.created.length) throw new TypeError("Not a sheet");
  // Working it out finds any part that is missing.
  games[sheet.game].standings(sheet);
  return found.version === VERSION ? sheet : keep(sheet);
}

// One that cannot be read comes back as its `id` and `unreadable` text. So does one whose game this page has not loaded.
export function find(id) {
  const text = storage.read(SHEETS + id);
  return text ? attempt(() => parsed(id, text), { id, unreadable: text }) : null;
}

// The latest first. A phone may hold hundreds, so a caller replays only those that it shows.
export function ids() {
  const stored = storage.namesFrom(SHEETS).filter(storage.read);
  return stored.map((name) => name.slice(SHEETS.length)).sort((a, b) => begunAt({ id: b }) - begunAt({ id: a }));
}

const idsWhere = (test) => ids().filter((id) => test(storage.read(SHEETS + id)));

// The sheets that began at a table. No name can hold this text, as its quotes would be escaped.
export const unsaved = () =>
  idsWhere((text) => text.includes('"from":{'))
    .map(find)
    .filter(({ from }) => from);

// Once the page's games have loaded, older sheets migrate, which frees most of their space.
queueMicrotask(() => {
  idsWhere((text) => !text.startsWith(currentStart)).forEach(find);
  storage.reconcile([SHEETS, RULEBOOKS].flatMap(storage.namesFrom));
});
