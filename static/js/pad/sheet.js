// A score sheet is a game file: a set-up and a log that only grows. These pure functions begin one and add to it.
// They take and give sheets as replay.js plays them through. What is stored is:
//
//   version, id       its format, and its name on this phone
//   uid, created      as in a game file
//   setup, entries    the starting set-up, and the log, in which each entry has a random `key`
//   rulebook          the game's `title`, `most` players, `colours`, `scoring` numbers and any `deck`, as it began with them
//   from              for a sheet begun at a table: see `fromTable`

import { last } from "./log.js";
import { games, replay } from "./replay.js";

export const VERSION = 2;
const FORMAT = 4;

// Thrown for a tap that is not recorded. `anyway` labels the button that overrules it, if the players may.
export class Refusal extends Error {
  constructor(message, anyway = "") {
    super(message);
    this.anyway = anyway;
  }
}

export const namesOf = ({ players }) => players.map(({ name }) => name);
export const lastKey = ({ entries }) => last(entries)?.key ?? null;

const randomText = (words) =>
  Array.from(crypto.getRandomValues(new Uint32Array(words)), (word) => word.toString(36).padStart(7, "0")).join("");

// The id names the game and the time, which is all that can be said of a sheet that cannot be read.
const newId = (game) => [game, Date.now(), randomText(1)].join("-");

// Writes a time with the phone's offset, so that the game keeps its own evening's date anywhere.
function localTime(now) {
  const offset = -now.getTimezoneOffset() * 60000;
  const [clock, hours] = [now.getTime() + offset, Math.abs(offset)].map((time) => new Date(time).toISOString());
  return `${clock.slice(0, -1)}${offset < 0 ? "-" : "+"}${hours.slice(11, 16)}`;
}

export function newSheet({ setup, rulebook }, players, first = 0) {
  const names = { version: VERSION, id: newId(setup.game), uid: randomText(4), created: localTime(new Date()) };
  return replay({ ...names, setup: { ...setup, players, first }, rulebook, entries: [] });
}

// Begins another game for those who are at the table, with the same deck and rulings. `fields` has any new Characters.
export function rematch(sheet, fields) {
  const { game, mode, rulings, rulebook, order } = sheet;
  const players = order.map((seat, at) => ({ ...sheet.players[seat], likes: fields[`likes_${at}`] }));
  return newSheet({ setup: { game, mode, rulings }, rulebook }, players, Math.max(order.indexOf(sheet.first), 0));
}

// Returns the sheet after a tap, or the same one if nothing changes. `fields` are those that a table's form would send.
export function tapped(sheet, fields) {
  if (fields.do === "undo" && !sheet.undoable) throw new Refusal("There is nothing to undo.");
  const entry = fields.do === "undo" ? { type: "undo" } : games[sheet.game].entryFor(sheet, fields);
  return entry ? replay({ ...sheet, entries: [...sheet.entries, { ...entry, key: randomText(2) }] }) : sheet;
}

// Begins a sheet at a hand-over. `table` is the sheet that a table's page brought. Its `from` has the table's `id`, the
// `tag` and `version` of its log, and the number of `inherited` entries, which the pad shows and cannot change.
// This function adds:
//
//   taps       the taps that were still queued, which the table must not keep
//   named      the keys of those that the sheet could not take, until the players add or dismiss them
//   dismissed  the keys of those that they have added or dismissed
//   carried    the length of the log once it had taken the other taps
//
// `live` are the taps that no undo has cancelled, and `fieldsOf` gives null for one that the pad must not take.
// `offered` has any figures that were typed into the final count.
export function fromTable(table, { taps = [], live = [], fieldsOf = () => null, offered = {} } = {}) {
  let sheet = replay({ ...table, version: VERSION, id: newId(table.setup.game) });
  const named = [];
  for (const tap of live) {
    const next = withQueuedTap(sheet, fieldsOf(tap));
    if (next === sheet) named.push(tap.key);
    sheet = next;
  }
  const added = { taps, named, carried: sheet.entries.length, offered: { ...table.from.offered, ...offered } };
  return { ...sheet, from: { ...table.from, ...added } };
}

function withQueuedTap(sheet, fields) {
  try {
    return fields ? tapped(sheet, fields) : sheet;
  } catch (refusal) {
    if (refusal instanceof Refusal) return sheet;
    throw refusal;
  }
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
  const name = `${sheet.game}-${sheet.created.slice(0, 10)}.json`;
  return new File([JSON.stringify(gameFile(sheet), null, 1)], name, { type: "application/json" });
}
