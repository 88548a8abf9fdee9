// The sheets in this browser. One that the browser will not store lives as long as the open page.

import { games, gameFile, namesOf, VERSION } from "./sheet.js";

// An origin may hold several copies of the app, each under its own path.
export const home = new URL(document.documentElement.dataset.home, location).pathname;
const PREFIX = `sheet:${home}:`;

const unstored = new Map();

export const isUnstored = ({ id }) => unstored.has(id);
export const anyUnstored = () => unstored.size > 0;

function attempt(work, otherwise) {
  try {
    return work();
  } catch {
    return otherwise;
  }
}

function parsed(id, text) {
  const sheet = JSON.parse(text);
  if (sheet.version !== VERSION || sheet.id !== id || !namesOf(sheet).every((name) => name.trim()))
    throw new TypeError("Not a sheet");
  // Working it out finds any part that is missing.
  if (games[sheet.game])
    [games[sheet.game].standings(sheet), gameFile(sheet), sheet.earlier.length, sheet.created.length];
  return sheet;
}

// One that cannot be read comes back as its `id` and `unreadable` text.
export function find(id) {
  const text = attempt(() => localStorage.getItem(PREFIX + id), null);
  return unstored.get(id) ?? (text === null ? null : attempt(() => parsed(id, text), { id, unreadable: text || " " }));
}

export const begunAt = ({ id }) => Number(id.split("-")[1]) || 0;

// The latest first.
export function all() {
  const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const ids = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unstored.keys()]);
  return [...ids]
    .map(find)
    .filter(Boolean)
    .sort((a, b) => begunAt(b) - begunAt(a));
}

export function keep(sheet) {
  unstored.set(sheet.id, sheet);
  attempt(() => {
    localStorage.setItem(PREFIX + sheet.id, JSON.stringify(sheet));
    unstored.delete(sheet.id);
  });
  return sheet;
}

// Undo's earlier states are most of a sheet's size, so finished games give theirs up when another begins.
export function keepNew(sheet) {
  for (const old of all()) if (old.ending && old.earlier?.length > 1) keep({ ...old, earlier: old.earlier.slice(-1) });
  return keep(sheet);
}

export function erase(id) {
  unstored.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
}
