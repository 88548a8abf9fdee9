// A score sheet: plain data, and the pure functions that begin it, change it and write it as a game file.
//
//   version, id, created     fixed when it begins
//   game, title, players, mode, rulings, deck     as in a game file
//   scoring, most            the rulebook's numbers that it began with, and how many may sit at a table
//   order, left              the seats at the table, clockwise; and for each seat that has left, when it did
//   rounds                   each has who starts (`first`), who plays (`order`), and its `moves`
//   ending, count            null, "track" or "finish"; and the final count's figures, if the game has one
//   told, undid              the latest change in words, and the `told` and `count` that Undo has just taken back
//   earlier, revision        the states that Undo restores, and how many changes there have been
//   from, offered            for a sheet begun at a table: see `fromTable`; and the figures that its count already had
//   unlisted                 for such a sheet: what the table recorded for each seat that `rounds` has no move for
//
// A move that the table holds is marked `stored`, and so is a round that can no longer be changed.

export const VERSION = 1;
const FORMAT = { plain: 1, seats: 2, sources: 3 };
const MOST_UNDONE = 60;

// Each game's own sheet.js, by the game's name. A page loads those that it needs.
export const games = {};

// `overrulable` says that the players may record it anyway.
export class Refusal extends Error {
  constructor(message, overrulable = false) {
    super(message);
    this.overrulable = overrulable;
  }
}

export const last = (items) => items[items.length - 1];
export const namesOf = ({ players }) => players.map(({ name }) => name);
export const startingAt = (order, seat) =>
  [...order, ...order].slice(Math.max(order.indexOf(seat), 0)).slice(0, order.length);

// With the phone's offset, so that the game keeps its own evening's date anywhere.
function localTime(now) {
  const offset = -now.getTimezoneOffset() * 60000;
  const [clock, hours] = [now.getTime() + offset, Math.abs(offset)].map((time) => new Date(time).toISOString());
  return `${clock.slice(0, -1)}${offset < 0 ? "-" : "+"}${hours.slice(11, 16)}`;
}

// The id names the game and the time, which is all that can be said of a sheet that cannot be read.
export function begun(heading, players, first = 0) {
  const now = new Date();
  const { game, title, mode, rulings, deck, scoring, most } = heading;
  const id = [game, now.getTime(), crypto.getRandomValues(new Uint32Array(1))].join("-");
  const order = players.map((_, seat) => seat);
  const play = { rounds: [{ first, order, moves: [] }], ending: null, count: null, told: "" };
  const fixed = {
    version: VERSION,
    id,
    created: localTime(now),
    game,
    title,
    players,
    mode,
    rulings,
    deck,
    scoring,
    most,
  };
  return { ...fixed, order, left: {}, ...play, earlier: [], revision: 0 };
}

// Another game for those who are at the table, with the same deck and rulings. `fields` has any new Characters.
export function rematch(sheet, fields) {
  const players = sheet.order.map((seat) => ({ ...sheet.players[seat], likes: fields[`likes_${seat}`] }));
  return begun(sheet, players, Math.max(sheet.order.indexOf(sheet.rounds[0].first), 0));
}

// How a game stands. The table takes a sheet only if it still stands as the sheet began; see web/table/pad.py.
function standing(sheet) {
  const { rounds, ending, order, rulings } = sheet;
  return {
    round: rounds.length,
    over: Boolean(ending),
    order,
    rulings,
    points: games[sheet.game].standings(sheet).totals,
  };
}

// `table` is what the server last sent. `from` has its `address`; the `paused` taps, which it is sent before the sheet;
// the keys of the `withdrawn` taps, which it must not keep; and those of them that are `missing` from the sheet.
// `later` are withdrawn taps that the sheet takes as its own.
export function fromTable(table, from, later) {
  const { players, order, left, rounds, ending, count, told, offered, unlisted, version, saveAt } = table;
  // The screen has shown these taps already, so no question stops them.
  const withTaps = (sheet, taps) =>
    taps.reduce((before, tap) => tapped(before, { ...tap.fields, force: "1" }, tap.told), sheet);
  const handedOver = { ...begun(table, players), order, left, rounds, ending, count, told, offered, unlisted };
  const sheet = withTaps(handedOver, from.paused);
  const stored = (round, at, all) => ({
    ...round,
    stored: Boolean(ending) || at < all.length - 1,
    moves: round.moves.map((move) => ({ ...move, stored: true })),
  });
  const start = {
    ...from,
    version,
    saveAt,
    standing: standing(sheet),
    round: sheet.rounds.length,
    order,
    ending: sheet.ending,
    count,
  };
  return withTaps(
    { ...sheet, rounds: sheet.rounds.map(stored), told: last(from.paused)?.told ?? told, earlier: [], from: start },
    later,
  );
}

export function forTheTable(sheet) {
  const { id, revision, from } = sheet;
  return {
    id,
    revision,
    version: from.version,
    standing: from.standing,
    withdrawn: from.withdrawn,
    entries: entries(sheet, from),
  };
}

export const withRound = ({ rounds }, number, changes) =>
  rounds.map((round, at) => (at === number - 1 ? { ...round, ...changes } : round));

export function withAnotherRound({ order, rounds }) {
  const { first, heir } = last(rounds);
  return [...rounds, { first: heir ?? startingAt(order, first)[1], order, moves: [] }];
}

// A round that was opened and never played is not shown once the game has been stopped.
export const played = ({ rounds, ending }) =>
  ending === "finish" && rounds.length > 1 && !last(rounds).moves.length ? rounds.slice(0, -1) : rounds;

// `fields` are those that a table's form would send. A tap that changes nothing gives the same sheet.
export function tapped(sheet, fields, told = "") {
  const { rounds, ending, count, earlier, revision } = sheet;
  if (fields.do === "undo") {
    if (!earlier.length) throw new Refusal("There is nothing to undo.");
    return {
      ...sheet,
      ...last(earlier),
      undid: { told: sheet.told, count },
      earlier: earlier.slice(0, -1),
      revision: revision + 1,
    };
  }
  const changes = games[sheet.game].changes(sheet, fields);
  const before = { rounds, ending, count, told: sheet.told };
  if (!changes) return sheet;
  const from = sheet.from && { ...sheet.from, missing: sheet.from.missing.filter((tap) => tap.told !== told) };
  return {
    ...sheet,
    told,
    ...changes,
    from,
    undid: null,
    earlier: [...earlier, before].slice(-MOST_UNDONE),
    revision: revision + 1,
  };
}

// The log that leads from `start` to the sheet. A sit-out is a change of seats as its round opens, and another after it.
// So one in the round in play is left out: the table would never seat that player again.
export function entries(sheet, start) {
  const game = games[sheet.game];
  const seated = sheet.ending ? sheet.rounds : withRound(sheet, sheet.rounds.length, { order: sheet.order });
  const moves = seated
    .slice(start.round - 1)
    .flatMap((round, at, rounds) => [
      ...(at ? game.between(sheet, start.round + at - 1, start) : []),
      ...(String(round.order) === String(rounds[at - 1]?.order ?? start.order)
        ? []
        : [{ type: "seats", order: round.order }]),
      ...round.moves.filter((move) => !(move.stored && start.address)).map(game.entry),
    ]);
  return [...moves, ...game.closing(sheet, start)];
}

export function gameFile(sheet) {
  const { game, mode, rulings, deck, created, most } = sheet;
  const players = sheet.players.slice(0, most);
  const first = sheet.rounds[0].first < most ? sheet.rounds[0].first : 0;
  // A game file starts with no more players than a table seats, so any others join one by one.
  const arrivals = sheet.players
    .slice(most)
    .map((player, at) => ({ type: "seats", order: [first, most + at], new: [player] }));
  const log = [
    ...arrivals,
    ...entries(sheet, { round: 1, order: last(arrivals)?.order ?? players.map((_, seat) => seat) }),
  ];
  const needs = ({ source, type }) =>
    source ? FORMAT.sources : ["seats", "begin-round"].includes(type) ? FORMAT.seats : FORMAT.plain;
  return {
    format: Math.max(FORMAT.plain, ...log.map(needs)),
    game,
    players,
    first,
    mode,
    rulings,
    deck,
    created,
    entries: log,
  };
}

export function asFile(sheet) {
  const name = `${sheet.game}-${sheet.created.slice(0, 10)}.json`;
  return new File([JSON.stringify(gameFile(sheet), null, 1)], name, { type: "application/json" });
}
