// A score sheet is a game file: a set-up and a log that only grows. These pure functions begin one and write it out.
// They take and give sheets as replay.js plays them through. What is stored is:
//
//   version, id       its format, and its name on this phone
//   uid, created      as in a game file
//   setup, entries    the starting set-up, and the log, in which each entry has a random `key`
//   rulebook          the game's `title`, `most` players, `colours`, `scoring` numbers and any `deck`, as it began with them
//   from              for a sheet begun at a table: see `fromTable` in taps.js

import { last } from "./log.js";
import { replay } from "./replay.js";

export const VERSION = 2;
export const FORMAT = 4;

export const namesOf = ({ players }) => players.map(({ name }) => name);
export const lastKey = ({ entries }) => last(entries)?.key ?? null;

const randomText = (words) =>
  Array.from(crypto.getRandomValues(new Uint32Array(words)), (word) => word.toString(36).padStart(7, "0")).join("");

// The id names the game and the time, which is all that can be said of a sheet that cannot be read.
export const newId = (game, time = Date.now()) => [game, time, randomText(1)].join("-");

export const withKey = (entry) => ({ ...entry, key: randomText(2) });

// Writes a time with the phone's offset, so that the game keeps its own evening's date anywhere.
export function localTime(now = new Date()) {
  const offset = -now.getTimezoneOffset() * 60000;
  const [clock, hours] = [now.getTime() + offset, Math.abs(offset)].map((time) => new Date(time).toISOString());
  return `${clock.slice(0, -1)}${offset < 0 ? "-" : "+"}${hours.slice(11, 16)}`;
}

export function newSheet({ setup, rulebook, created = localTime() }, players, first = 0) {
  const names = { version: VERSION, id: newId(setup.game), uid: randomText(4), created };
  return replay({ ...names, setup: { ...setup, players, first }, rulebook, entries: [] });
}

// Begins another game for those who are at the table, with the same deck and rulings. `fields` has any new Characters.
export function rematch(sheet, fields) {
  const { game, mode, rulings, rulebook, order } = sheet;
  const players = order.map((seat, at) => ({ ...sheet.players[seat], likes: fields[`likes_${at}`] }));
  return newSheet({ setup: { game, mode, rulings }, rulebook }, players, Math.max(order.indexOf(sheet.first), 0));
}

export const namedTaps = ({ from }) => from.taps.filter(({ key }) => from.named.includes(key));

// Returns the same sheet, no longer naming the taps that are `settled`. Nor do they go back to the table.
export function withoutNamed(sheet, settled) {
  if (!sheet.from) return sheet;
  const keys = namedTaps(sheet)
    .filter(settled)
    .map(({ key }) => key);
  const { named, dismissed = [] } = sheet.from;
  const from = { ...sheet.from, named: named.filter((key) => !keys.includes(key)), dismissed: [...dismissed, ...keys] };
  return { ...sheet, from };
}

// Whether nothing has been tapped on the pad since it took over from a table.
export const isUntouched = ({ from, entries }) => entries.length === from?.carried;

export function gameFile({ uid, setup, rulebook, created, entries }) {
  // A key, and the name of a Garden Friend that a table invited, are the sheet's alone.
  const inFile = (entry) => ({ ...entry, key: undefined, name: undefined });
  return { format: FORMAT, uid, ...setup, deck: rulebook.deck ?? undefined, created, entries: entries.map(inFile) };
}

// Returns what Move to the server and Save to the table send. companion/web/site/receiving.py reads it.
export function forTheServer(sheet) {
  const sent = { id: sheet.id, file: gameFile(sheet), keys: sheet.entries.map(({ key }) => key ?? null) };
  if (!sheet.from) return sent;
  const { id, tag, version, inherited, taps, withdrawn = [] } = sheet.from;
  return { ...sent, from: { id, tag, version, inherited, withdrawn: [...taps.map(({ key }) => key), ...withdrawn] } };
}

export function asFile(sheet) {
  const name = `${sheet.game}-${sheet.date.slice(0, 10)}.json`;
  return new File([JSON.stringify(gameFile(sheet), null, 1)], name, { type: "application/json" });
}
