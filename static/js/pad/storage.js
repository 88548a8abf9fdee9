// Stores the pad's texts by name, in localStorage with a copy in IndexedDB.
//
// localStorage is the working store, since it is synchronous and tells other tabs. But it reaches the disk late, and a
// killed browser loses its last seconds, so each text is copied to IndexedDB. Nothing waits for that, or needs it.

import { attempt, local } from "../support/storage.js";

// An origin may hold several copies of the app, each under its own path.
export const home = new URL(document.documentElement.dataset.home, location).pathname;

// An erased text is left empty until its copy has gone too, or the copy would bring it back.
const ERASED = "";
const COPIES = "texts";

// The texts that the browser refused to store are kept here, for as long as the page is open.
const unstored = new Map();

export const isUnstored = (name) => Boolean(unstored.get(name));
export const anyUnstored = () => [...unstored.values()].some(Boolean);

export const read = (name) => unstored.get(name) ?? local.readText(name);

export function namesStartingWith(prefix) {
  const names = new Set([...local.names(), ...unstored.keys()]);
  return [...names].filter((name) => name.startsWith(prefix));
}

// One write may make room for another, so each write also retries the refused texts, the latest first.
function writeLocally(name, text) {
  unstored.set(name, text);
  for (const waiting of new Set([name, ...unstored.keys()])) {
    if (local.writeText(waiting, unstored.get(waiting))) unstored.delete(waiting);
  }
}

export function write(name, text) {
  writeLocally(name, text);
  reconcile([name], name);
}

export const remove = (name) => write(name, ERASED);

// A damaged text has the length NaN. That is neither longer nor shorter, so the text and its copy stay as they are.
const logLength = (text) => attempt(() => JSON.parse(text).entries?.length ?? -1, NaN);

// Brings one text and its copy into step, where the longer log wins. Returns whether the copy replaced the text.
function reconcileOne(copies, name, copy) {
  const text = read(name);
  if (text === ERASED) {
    copies.delete(name);
    copies.transaction.addEventListener("complete", () => {
      if (read(name) === ERASED) local.remove(name);
    });
  } else if (text === copy || (text === null && !copy)) {
    return false;
  } else if (text === null || (copy && logLength(copy) > logLength(text))) {
    writeLocally(name, copy);
    return true;
  } else if (!copy || logLength(copy) <= logLength(text)) {
    copies.put({ name, text });
  }
  return false;
}

// Brings these texts and their copies into step. Without `onlyCopy`, it also restores every copy whose text is missing.
// The database is opened each time, since Safari can cut the connection of a tab in the background.
export function reconcile(names, onlyCopy) {
  const opening = attempt(() => indexedDB.open(`pad:${home}`));
  if (!opening) return;
  opening.onupgradeneeded = () => opening.result.createObjectStore(COPIES, { keyPath: "name" });
  opening.onsuccess = () => attempt(() => reconcileWith(opening.result, names, onlyCopy));
}

function reconcileWith(database, names, onlyCopy) {
  const copies = database.transaction(COPIES, "readwrite").objectStore(COPIES);
  copies.getAll(onlyCopy).onsuccess = ({ target }) => {
    const found = new Map(target.result.map(({ name, text }) => [name, text]));
    const all = [...new Set([...names, ...found.keys()])];
    const recovered = all.filter((name) => reconcileOne(copies, name, found.get(name)));
    // The screens redraw on this event, as they do when another tab changes a sheet.
    if (recovered.length) dispatchEvent(new Event("storage"));
  };
  database.close();
}
