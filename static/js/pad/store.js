// Stores and finds the sheets in this browser.

import { dropDraftsOf } from "../support/drafts.js";
import { attempt } from "../support/storage.js";
import { sheetFromVersion1 } from "./migration.js";
import { games, replay } from "./replay.js";
import { namesOf, VERSION } from "./sheet.js";
import * as storage from "./storage.js";

export { anyUnstored, home } from "./storage.js";

const SHEETS = `sheet:${storage.home}:`;
// A rulebook is larger than most games' logs, so it is stored once, and sheets name it by a digest of its text.
const RULEBOOKS = `rulebook:${storage.home}:`;

// The text of a sheet in the current version starts with this.
const CURRENT_START = `{"version":${VERSION},`;

export const isUnstored = ({ id }) => storage.isUnstored(SHEETS + id);
// A sheet's id holds the time at which it was begun.
const begunAt = ({ id }) => Number(id.split("-")[1]) || 0;

// The digest is FNV-1a, since plain http has no crypto.subtle.
function digest(text) {
  let hash = 0x811c9dc5;
  for (const letter of text) hash = Math.imul(hash ^ letter.codePointAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

// Stores a rulebook on its own, and returns its name. If that fails, it returns the rulebook, for the sheet to hold.
function storeRulebook(rulebook) {
  const text = JSON.stringify(rulebook);
  const name = digest(text);
  const key = RULEBOOKS + name;
  if (!storage.read(key) || storage.isUnstored(key)) storage.write(key, text);
  const isStored = storage.read(key) === text && !storage.isUnstored(key);
  return isStored ? name : rulebook;
}

// Stores a sheet, and returns it.
export function keep(sheet) {
  const { version, id, uid, created, setup, entries, from } = sheet;
  const rulebook = storeRulebook(sheet.rulebook);
  storage.write(SHEETS + id, JSON.stringify({ version, id, uid, created, setup, rulebook, entries, from }));
  return sheet;
}

export function saveNew(sheet) {
  // A browser that is short of space may otherwise clear the site's storage.
  navigator.storage?.persist?.().catch(() => {});
  return keep(sheet);
}

export function erase(id) {
  storage.remove(SHEETS + id);
  dropDraftsOf(id);
}

// Returns the replayed sheet, or throws if the text is damaged. A sheet of an older version is stored anew.
function parseSheet(id, text) {
  const found = JSON.parse(text);
  const stored = found.version === 1 ? sheetFromVersion1(found) : found;
  if (typeof stored.rulebook === "string") stored.rulebook = JSON.parse(storage.read(RULEBOOKS + stored.rulebook));
  const sheet = replay(stored);
  const isValid = stored.version === VERSION && sheet.id === id && namesOf(sheet).every((name) => name.trim());
  if (!isValid || !sheet.created.length) throw new TypeError("Not a sheet");
  // Working out the standings throws if any part of the sheet is missing.
  games[sheet.game].standings(sheet);
  return found.version === VERSION ? sheet : keep(sheet);
}

// Returns the sheet with this id, or null. If it is damaged, or this page has not loaded its game, the result has only
// the `id` and the `unreadable` text.
export function find(id) {
  const text = storage.read(SHEETS + id);
  return text ? attempt(() => parseSheet(id, text), { id, unreadable: text }) : null;
}

// Returns the ids, the latest first. A phone may hold hundreds, so a caller replays only those that it shows.
export function ids() {
  const stored = storage.namesStartingWith(SHEETS).filter(storage.read);
  return stored.map((name) => name.slice(SHEETS.length)).sort((a, b) => begunAt({ id: b }) - begunAt({ id: a }));
}

const idsWhere = (test) => ids().filter((id) => test(storage.read(SHEETS + id)));

// Returns the sheets that began at a table. No player's name can match this text, as its quotes would be escaped.
export const unsaved = () =>
  idsWhere((text) => text.includes('"from":{'))
    .map(find)
    .filter(({ from }) => from);

// Once the page's games have loaded, older sheets migrate, which frees most of their space.
queueMicrotask(() => {
  idsWhere((text) => !text.startsWith(CURRENT_START)).forEach(find);
  storage.reconcile([SHEETS, RULEBOOKS].flatMap(storage.namesStartingWith));
});
