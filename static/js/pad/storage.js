// The pad's named texts in this browser.
//
// localStorage is the working store, since it is synchronous and tells other tabs. But it reaches the disk late, and a
// killed browser loses its last seconds, so each text is copied to IndexedDB. Nothing waits for that, or needs it.

import { attempt, local } from "../support/storage.js";

// An origin may hold several copies of the app, each under its own path.
export const home = new URL(document.documentElement.dataset.home, location).pathname;

// An erased text is left empty until its copy has gone too, or the copy would bring it back.
const ERASED = "";
const COPIES = "texts";

// What the browser would not store lives as long as the open page.
const unstored = new Map();

export const isUnstored = (name) => Boolean(unstored.get(name));
export const anyUnstored = () => [...unstored.values()].some(Boolean);

export const read = (name) => unstored.get(name) ?? local.readText(name);

export function namesFrom(prefix) {
  const names = new Set([...local.names(), ...unstored.keys()]);
  return [...names].filter((name) => name.startsWith(prefix));
}

// One write may make room for another, so each tries all that are waiting, the latest first.
function writeHere(name, text) {
  unstored.set(name, text);
  for (const waiting of new Set([name, ...unstored.keys()])) {
    if (local.writeText(waiting, unstored.get(waiting))) unstored.delete(waiting);
  }
}

export function write(name, text) {
  writeHere(name, text);
  reconcile([name], name);
}

export const remove = (name) => write(name, ERASED);

// The longer log wins. A damaged text stays as it is, and so does its copy, as NaN compares with nothing.
const logLength = (text) => attempt(() => JSON.parse(text).entries?.length ?? -1, NaN);

// Returns whether the copy has replaced the text here.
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
    writeHere(name, copy);
    return true;
  } else if (!copy || logLength(copy) <= logLength(text)) {
    copies.put({ name, text });
  }
  return false;
}

// Brings these texts and their copies into step; without `only`, also every copy whose text is missing.
// The database is opened each time, since Safari can cut the connection of a tab in the background.
export function reconcile(names, only) {
  const opening = attempt(() => indexedDB.open(`pad:${home}`), {});
  opening.onupgradeneeded = () => opening.result.createObjectStore(COPIES, { keyPath: "name" });
  opening.onsuccess = () =>
    attempt(() => {
      const copies = opening.result.transaction(COPIES, "readwrite").objectStore(COPIES);
      copies.getAll(only).onsuccess = ({ target }) => {
        const found = new Map(target.result.map(({ name, text }) => [name, text]));
        const all = [...new Set([...names, ...found.keys()])];
        const recovered = all.filter((name) => reconcileOne(copies, name, found.get(name)));
        // Screens follow it as they follow another tab.
        if (recovered.length) dispatchEvent(new Event("storage"));
      };
      opening.result.close();
    });
}
