// Plays a sheet's log through. It knows the order of seats, who starts and who is away, and nothing of turns or flags.
//
// A replayed sheet has the stored one's fields, those of its rulebook and its corrected set-up, and:
//   order, left     the seats at the table, clockwise; and for each seat that played and left, when it did
//   joined, moved   the round that each latecomer joined in; and the seats with a move or figure of their own
//   rounds          each has who starts (`first`), who is seated (`order`), its `moves`, and whether it `ended`
//   ending, count   null, "track" or "finish"; and the final count's figures, if the game has one
//   moves           the standing entries as amended, by number
//   standing, undone  the numbers of the entries that Undo would take back, and of those that it has
//   undoable        whether a standing entry is the sheet's own, and not its table's

import { last, partsOf, readLog } from "./log.js";

// Each game's own sheet.js, by the game's name. A page loads those that it needs.
export const games = {};

export const startingAt = (order, seat) =>
  [...order, ...order].slice(Math.max(order.indexOf(seat), 0)).slice(0, order.length);

export function openNextRound({ order, rounds }) {
  const { first, heir } = last(rounds);
  rounds.push({ first: heir ?? startingAt(order, first)[1], order, moves: [], out: [] });
}

// As `Seating.changed` in companion/rules/seating.py, where a gain counts as a turn.
function changeSeats(sheet, order) {
  const [round, number] = [last(sheet.rounds), sheet.rounds.length];
  const begun = round.moves.some(({ source }) => source);
  for (const seat of sheet.order) if (!order.includes(seat)) sheet.leftIn[seat] = number;
  for (const seat of order) {
    if (!sheet.order.includes(seat) && !(seat in sheet.leftIn) && (begun || number > 1)) sheet.joined[seat] = number;
    delete sheet.leftIn[seat];
  }
  const holder = round.heir ?? round.first;
  const standIn = startingAt(sheet.order, holder).find((seat) => order.includes(seat)) ?? order[0];
  if (standIn !== holder) round[begun ? "heir" : "first"] = standIn;
  sheet.order = round.order = order;
}

// A table's turns are not on the sheet, so the table says what followed from them.
function adoptSeating({ rounds, moved, from }) {
  rounds.forEach((round, at) => (round.first = from.starters?.[at + 1] ?? round.first));
  last(rounds).heir = from.heir;
  for (const seat of from.leavers ?? []) moved.add(seat);
}

const during = ({ rounds }, number) => (number > rounds.length ? "after the last round" : `in round ${number}`);

// Says when a player who is away left.
export const absenceOf = (sheet, seat) => (seat in sheet.leftIn ? `Left ${during(sheet, sheet.leftIn[seat])}` : "");

// Says when a player joined and left, if they were not there throughout.
export function attendanceOf(sheet, seat) {
  if (!(seat in sheet.joined)) return absenceOf(sheet, seat);
  const joined = `Joined ${during(sheet, sheet.joined[seat])}`;
  return seat in sheet.leftIn ? `${joined}, ${absenceOf(sheet, seat).toLowerCase()}` : joined;
}

function leavers(sheet) {
  const seats = Object.keys(sheet.leftIn).filter((seat) => sheet.moved.has(Number(seat)));
  return Object.fromEntries(seats.map((seat) => [seat, attendanceOf(sheet, seat)]));
}

// A player who chose no colour takes the first that is spare.
function withColours(players, colours) {
  const spare = colours.filter((colour) => !players.some((player) => player.colour === colour));
  return players.map((player) => ({ ...player, colour: player.colour ?? spare.shift() }));
}

function played(stored, { setup, moves }) {
  const [game, order] = [games[setup.game], [...stored.setup.players.keys()]];
  const sheet = {
    ...stored,
    ...stored.rulebook,
    ...setup,
    players: withColours(setup.players, stored.rulebook.colours),
    order,
    leftIn: {},
    joined: {},
    moved: new Set(),
    rounds: [{ first: setup.first, order, moves: [], out: [] }],
    ending: null,
    moves,
  };
  const play = ([number, entry]) =>
    entry.type === "seats" ? changeSeats(sheet, entry.order) : game.play(sheet, partsOf(entry), number);
  const standing = [...moves].filter(([, entry]) => entry);
  const isInherited = ([number]) => number <= inheritedIn(stored);
  game.start?.(sheet);
  standing.filter(isInherited).forEach(play);
  if (stored.from) adoptSeating(sheet);
  standing.filter((move) => !isInherited(move)).forEach(play);
  game.conclude(sheet);
  return { ...sheet, left: leavers(sheet) };
}

// How many of the sheet's first entries are its table's.
export const inheritedIn = ({ from }) => from?.inherited ?? 0;

// Returns the replayed sheet. It throws if the sheet is damaged, or its game is unknown.
export function replay({ version, id, uid, created, setup, rulebook, entries, from }) {
  const stored = { version, id, uid, created, setup, rulebook, entries, from };
  const log = readLog(setup, entries);
  const { standing, undone } = log;
  return { ...played(stored, log), standing, undone, undoable: last(standing) > inheritedIn(stored) };
}
