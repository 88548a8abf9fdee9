// Plays a sheet's log through. It knows the seats, who starts and who is away, and nothing of turns or Helpers.
//
// A replayed sheet has the stored one's fields, those of its rulebook and its corrected set-up, and:
//   date            when it was played, as corrected
//   order, leftIn   the seats at the table, clockwise; and the round in which each of the others left
//   joined, moved   the round that each latecomer joined in; and the seats with a move or figure of their own
//   leavers         the seats that played and left
//   rounds          each has who starts (`first`), who is seated (`order`), and any step that is `closing` it
//   round, played   the round in play, or else the last one; and how many rounds have anything to show
//   ending, count   null, "track" or "finish"; and the final count's figures, if the game has one
//   moves           the standing entries as amended, by number
//   steps           each single `move`: its entry's `number` and `parts`, its own `part`, its `round` and `flags`,
//                   and the table `before` and `after` it
//   opening, now    the table before the first step, and after the last
//   standing, undone  the numbers of the entries that Undo would take back, and of those that Redo would restore
//   undoable        whether a standing entry is the sheet's own, and not its table's

import { last, partsOf, readLog, showsParticipation } from "./log.js";
import { timeline } from "./timeline.js";

// Each game's own sheet.js, by the game's name. A page loads those that it needs.
export const games = {};

export const startingAt = (order, seat) =>
  [...order, ...order].slice(Math.max(order.indexOf(seat), 0)).slice(0, order.length);

// Returns who would start the next round, with these players at the table.
export const nextStarter = ({ first, heir }, order) => heir ?? startingAt(order, first)[1];

export function openNextRound({ order, rounds }) {
  rounds.push({ first: nextStarter(last(rounds), order), order, moves: [], out: [] });
}

// As `Seating.changed` in companion/rules/seating.py. A game marks its round as `begun` once that has had a turn.
function changeSeats(sheet, { order, first }, number) {
  const round = last(sheet.rounds);
  const leftIn = { ...sheet.leftIn };
  for (const seat of sheet.order) if (!order.includes(seat)) leftIn[seat] = number;
  for (const seat of order) {
    if (!sheet.order.includes(seat) && !(seat in leftIn) && (round.begun || number > 1)) sheet.joined[seat] = number;
    delete leftIn[seat];
  }
  const holder = round.heir ?? round.first;
  const standIn = startingAt(sheet.order, holder).find((seat) => order.includes(seat)) ?? order[0];
  if (first !== undefined && !round.begun) round.first = first;
  else if (standIn !== holder) round[round.begun ? "heir" : "first"] = standIn;
  sheet.order = round.order = order;
  sheet.leftIn = leftIn;
}

// The game adds whether it is `over`, its `round`, and any figures of its own.
const tableNow = (sheet) => ({ order: sheet.order, leftIn: sheet.leftIn, ...games[sheet.game].state(sheet) });

function playEntry(sheet, [number, entry]) {
  const parts = partsOf(entry);
  parts.forEach((move, part) => {
    const before = sheet.now;
    // Once the game is over, a count or a change of seats belongs to its last round, and anything else to a new one.
    const round = "player" in move || move.type === "seats" ? before.round : sheet.rounds.length;
    const step = { move, number, parts, part, round, before, flags: [] };
    if (move.type === "seats") changeSeats(sheet, move, round);
    if (showsParticipation(move)) sheet.moved.add(move.player);
    games[sheet.game].play(sheet, step);
    step.after = sheet.now = tableNow(sheet);
    sheet.steps.push(step);
  });
}

// A table's turns are not on the sheet, so the table says what followed from them.
function adoptSeating({ rounds, moved, from }) {
  rounds.forEach((round, at) => (round.first = from.starters?.[at + 1] ?? round.first));
  last(rounds).heir = from.heir;
  last(rounds).begun = from.begun ?? last(rounds).begun;
  for (const seat of from.played ?? from.leavers) moved.add(seat);
}

const during = ({ round }, number) => (number > round ? "after the last round" : `in round ${number}`);

// Says when a player who is away left. It takes a sheet, or the table at one of its steps.
export const absenceOf = (table, seat) => (seat in table.leftIn ? `left ${during(table, table.leftIn[seat])}` : "");

// Says when a player joined and left, if they were not there throughout.
export function attendanceOf(sheet, seat) {
  const joined = seat in sheet.joined ? `joined ${during(sheet, sheet.joined[seat])}` : "";
  return [joined, absenceOf(sheet, seat)].filter(Boolean).join(", ");
}

// A player who chose no colour takes the first that is spare.
function withColours(players, colours) {
  const spare = colours.filter((colour) => !players.some((player) => player.colour === colour));
  return players.map((player) => ({ ...player, colour: player.colour ?? spare.shift() }));
}

// How many of the sheet's first entries are its table's.
export const inheritedIn = ({ from }) => from?.inherited ?? 0;

// Returns the sheet as it was after that many entries.
export const atVersion = (sheet, version) => replay({ ...sheet, entries: sheet.entries.slice(0, version) });

function unplayed(stored) {
  const { setup, date, moves, standing, undone } = readLog(stored.setup, stored.entries);
  const order = [...stored.setup.players.keys()];
  const sheet = {
    ...stored,
    ...stored.rulebook,
    ...setup,
    date: date ?? stored.created,
    players: withColours(setup.players, stored.rulebook.colours),
    order,
    leftIn: {},
    joined: {},
    moved: new Set(),
    rounds: [{ first: setup.first, order, moves: [], out: [] }],
    ending: null,
    moves,
    steps: [],
    standing,
    undone,
    undoable: last(standing) > inheritedIn(stored),
  };
  games[sheet.game].start?.(sheet);
  sheet.opening = sheet.now = tableNow(sheet);
  return sheet;
}

// Returns the replayed sheet. It throws if the sheet is damaged, or its game is unknown.
export function replay({ version, id, uid, created, setup, rulebook, entries, from }) {
  const sheet = unplayed({ version, id, uid, created, setup, rulebook, entries, from });
  const standing = [...sheet.moves].filter(([, entry]) => entry);
  const isInherited = ([number]) => number <= inheritedIn(sheet);
  for (const move of standing.filter(isInherited)) playEntry(sheet, move);
  if (from) adoptSeating(sheet);
  for (const move of standing.filter((each) => !isInherited(each))) playEntry(sheet, move);

  Object.assign(
    sheet,
    timeline(sheet, (length) => atVersion(sheet, length).now.over),
  );
  // A finished game does not show a round that it opened and never played.
  sheet.round = sheet.now.over ? Math.min(sheet.now.round, sheet.played) : sheet.now.round;
  sheet.leavers = [...sheet.players.keys()].filter((seat) => !sheet.order.includes(seat) && sheet.moved.has(seat));
  games[sheet.game].conclude(sheet);
  return sheet;
}
