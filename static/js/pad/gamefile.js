// Reads a game file that a pad has written, in any release, back into a sheet. Anything else is refused with its cause.

import { cleanName, nameProblem } from "../support/names.js";
import { listed } from "../support/words.js";
import { Refusal } from "./refusal.js";
import { games, replay } from "./replay.js";
import { FORMAT, newId, VERSION, withKey } from "./sheet.js";

const AT_A_TABLE = "It was tracked turn by turn at a table, which the pad cannot show. Import it there, in Past games.";

// The fields of each entry that every game has. A "?" marks one that may be left out.
const ENTRIES = {
  undo: [],
  redo: [],
  "end-round": [],
  finish: [],
  batch: ["moves"],
  amend: ["target", "with"],
  seats: ["order", "new?", "first?"],
  setup: ["players?", "first?", "mode?", "rulings?", "created?"],
};
const HEADER = ["format", "uid?", "game", "players", "first?", "mode?", "rulings?", "deck?", "created", "entries"];

export const isObject = (value) => value?.constructor === Object;
export const isWhole = (value, least, most) => Number.isInteger(value) && value >= least && value <= most;
export const isList = (value, least, most, test) =>
  Array.isArray(value) && isWhole(value.length, least, most) && value.every(test);

const isSeat = (value) => isWhole(value, 0, 11);
const isTime = (value) => /^\d{4}-\d\d-\d\d/.test(value) && Date.parse(value) > Date.parse("1969-01-01");

// Throws unless the object has just these fields, and each passes its test. A field that is null counts as left out.
function check(object, fields, tests, place) {
  if (!isObject(object)) throw new Refusal(`${place} is damaged.`);
  const names = fields.map((field) => field.replace("?", ""));
  const unknown = Object.keys(object).find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Refusal(`${place} has “${unknown.slice(0, 40)}”, which the pad does not know.`);
  names.forEach((name, at) => {
    const value = object[name];
    const mayLack = fields[at].endsWith("?") || (name === "with" && value === null);
    if (value === undefined || value === null ? !mayLack : tests[name] && !tests[name](value, place)) {
      throw new Refusal(`${place} has no valid “${name}”.`);
    }
  });
  return true;
}

// Returns the test for each field, by its name. The game adds its own `moves` and their `tests`.
function testsFor(file, rulebook) {
  const own = games[file.game].fileChecks(rulebook, file);

  function isPlayer(player, at, players) {
    const place = `Player ${at + 1}`;
    const isName = (name) => name === cleanName(String(name)) && !nameProblem(name, []);
    check(player, ["name", "colour?", ...own.playerFields], { ...tests, name: isName }, place);
    return players.findIndex(({ name }) => name === player.name) === at;
  }

  function isEntry(entry, place, types = Object.keys(ENTRIES)) {
    if (own.tableOnly.includes(entry?.type)) throw new Refusal(AT_A_TABLE);
    const isKnown = [...types, ...Object.keys(own.moves)].includes(entry?.type);
    if (!isKnown) throw new Refusal(`${place} has no valid “type”.`);
    check(entry, ["type", "at?", ...{ ...ENTRIES, ...own.moves }[entry.type]], tests, place);
    if (own.isPossible?.(entry) === false) throw new Refusal(`${place} is not a move that this game has.`);
    return true;
  }

  const tests = {
    uid: (uid) => typeof uid === "string" && /^[A-Za-z0-9-]{1,64}$/.test(uid),
    created: isTime,
    players: (players) => isList(players, 2, 12, isPlayer),
    new: (players) => isList(players, 1, rulebook.most, isPlayer),
    colour: (colour) => rulebook.colours.includes(colour),
    first: isSeat,
    player: isSeat,
    order: (order) => isList(order, 2, rulebook.most, isSeat) && new Set(order).size === order.length,
    entries: (entries) => isList(entries, 0, Infinity, (entry, at) => isEntry(entry, `Entry ${at + 1}`)),
    moves: (moves, place) => isList(moves, 1, 50, (move) => isEntry(move, place, ["end-round", "finish"])),
    with: (move, place) => isEntry(move, place, ["end-round", "finish", "batch"]),
    target: (target) => isWhole(target, 1, file.entries.length),
    mode: () => false,
    ...own.tests,
  };
  return tests;
}

// Whether every move names a seat that there is, and every amendment a move.
function fitsTogether({ players, steps, first, setup, entries, standing, most }) {
  const seats = steps.flatMap(({ move }) => move.order ?? move.player ?? []);
  const isAmendable = (number) =>
    standing.includes(number) && !["amend", "setup", "seats"].includes(entries[number - 1].type);
  const amendments = standing.map((number) => entries[number - 1]).filter(({ type }) => type === "amend");
  const isSeated = seats.every((seat) => seat < players.length) && first < setup.players.length;
  return isSeated && setup.players.length <= most && amendments.every(({ target }) => isAmendable(target));
}

function replayed(stored) {
  try {
    const sheet = replay(stored);
    games[sheet.game].standings(sheet);
    if (fitsTogether(sheet)) return sheet;
  } catch {
    // The refusal below covers this too.
  }
  throw new Refusal("Its entries do not fit together.");
}

const withoutBlanks = (file) =>
  JSON.parse(JSON.stringify(file, (name, value) => (name === "with" ? value : (value ?? undefined))));

// Returns the file's game as a sheet that is not stored yet. `blanks` are new sheets of each game that the site has.
export function sheetFromFile(given, blanks) {
  if (!isObject(given) || !("format" in given))
    throw new Refusal("It is neither a backup nor a game that was exported.");
  if (given.format > FORMAT) throw new Refusal("It comes from a newer Petal Companion. Upgrade to open it.");
  const own = blanks.filter(({ setup }) => setup.game === given.game);
  if (!own.length)
    throw new Refusal(
      `It is not a game of ${listed([...new Set(blanks.map(({ rulebook }) => rulebook.title))], "or")}.`,
    );
  if (own[0].setup.mode && (given.mode ?? "helpers") === "helpers") throw new Refusal(AT_A_TABLE);
  const rulebooks = own.map(({ rulebook }) => rulebook);
  const rulebook = games[given.game].rulebookFor?.(given.deck, rulebooks) ?? rulebooks[0];
  check(given, HEADER, testsFor(given, rulebook), "The game");

  const { game, players, first = 0, mode, rulings, created, uid, entries } = withoutBlanks(given);
  const id = newId(game, Math.max(Date.parse(created), 0));
  const setup = { game, players, first, mode, rulings: { ...own[0].setup.rulings, ...rulings } };
  const keyed = entries.map((entry) => withKey({ ...entry, at: undefined }));
  // As after a migration, a game from before uids has its id as its uid.
  return replayed({ version: VERSION, id, uid: uid ?? id, created, setup, rulebook, entries: keyed });
}
