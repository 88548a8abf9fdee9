// Reads what earlier releases left in the browser. Nothing here changes when the pad does.

import { local } from "../support/storage.js";

const COLOURS = "red blue yellow green purple orange pink teal brown grey black white".split(" ");
const END_ROUND = { type: "end-round" };
const BEGIN_ROUND = { type: "begin-round" };

// The first release's outbox stored a `label`, and a seat only in the button's value.
export function tapFromFirstRelease(tap) {
  const seat = tap.repeats ? tap.fields.do.split(":")[1] : undefined;
  return { ...tap, told: tap.label, move: tap.repeats, seat };
}

// The second release kept a stranded table's figures under `pad:`. They are offered in that table's final count.
// Each field has two figures: what the table showed, and what was entered. The second is used if the first still holds.
export function offerSecondReleasesFigures() {
  const page = document.getElementById("page");
  const name = `pad:${page.dataset.base}`;
  const stored = local.read(name);
  if (!stored) return;
  if (page.matches(".result") || page.dataset.round - 1 > stored.round) {
    local.remove(name);
    return;
  }
  for (const field of page.querySelectorAll("form[data-numbers] [type=number]")) {
    const figures = stored.fields?.[field.name];
    if (field.value !== figures?.[0]) continue;
    field.value = figures[1];
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// A sheet of version 1 held its `rounds`, `ending` and `count` in place of a log. A table's moves were marked `stored`.
export function sheetFromVersion1(old) {
  const { id, created, game, title, most, scoring, deck, mode, rulings } = old;
  const first = old.rounds[0].first < most ? old.rounds[0].first : 0;
  const log = [...arrivals(old, first), ...playedIn(old)];
  const named = old.from ? takePausedTaps(old, log) : [];
  const inherited = log.filter((line) => line.inherited).length;
  // The keys are the same each time, since two tabs may migrate a sheet at once.
  const keyed = (line, at) => (line.inherited ? line.entry : { ...line.entry, key: `${at}-${id}` });
  return {
    version: 2,
    id,
    uid: id,
    created,
    setup: { game, players: old.players.slice(0, most), first, mode, rulings },
    rulebook: { title, most, colours: COLOURS, scoring, deck },
    entries: log.map(keyed),
    from: old.from && handoverOf(old, inherited, named),
  };
}

// A game starts with no more players than a table seats, so any others join one by one.
function arrivals({ players, most }, first) {
  const joining = (player, at) => ({ type: "seats", order: [first, most + at], new: [player] });
  return players.slice(most).map((player, at) => ({ entry: joining(player, at), inherited: true }));
}

const lines = (inherited, entries) => entries.map((entry) => ({ entry, inherited }));

// Returns the log's lines. Each has an `entry`, and whether it is `inherited` from the table. Those come first.
function playedIn(old) {
  const log = [];
  // After any arrivals, the order must be given afresh.
  let seated = old.players.length > old.most ? [] : [...old.players.keys()];
  old.rounds.forEach((round, at) => {
    const order = old.from && at + 1 < old.from.round ? round.order : old.order;
    if (String(order) !== String(seated)) log.push(...lines(true, [{ type: "seats", order }]));
    seated = order;
    log.push(...roundIn(old, at + 1, seated));
  });
  return log;
}

function roundIn(old, number, seated) {
  const { from, rounds } = old;
  const round = rounds[number - 1];
  const endedAtTable = number === from?.round && Boolean(from.ending);
  const entriesOf = (moves) => moves.map((move) => entryOf(old, move));
  // Whoever was seated and not in the round's order sat it out.
  const out = endedAtTable ? [] : seated.filter((seat) => !round.order.includes(seat));
  const sitOuts = out.map((player) => ({ type: "sit-out", player }));
  return [
    ...lines(true, entriesOf(round.moves.filter(({ stored }) => stored))),
    ...lines(true, endedAtTable ? endingOf(old, from, number) : []),
    ...lines(false, [...sitOuts, ...entriesOf(round.moves.filter(({ stored }) => !stored))]),
    ...lines(number < from?.round && number < rounds.length, closingOf(old, number, endedAtTable)),
  ];
}

// Returns the entries that close a round.
// A game that had ended at its table may have been counted again on the pad, or played on.
function closingOf(old, number, endedAtTable) {
  if (number < old.rounds.length) {
    if (endedAtTable) return [BEGIN_ROUND];
    return anyOnTen(old, trackOf(old, number)) ? [END_ROUND, BEGIN_ROUND] : [END_ROUND];
  }
  if (!endedAtTable) return endingOf(old, old, number);
  return JSON.stringify(old.count) === JSON.stringify(old.from.count) ? [] : [countOf(old, old, number, true)];
}

function entryOf({ mode }, { player, cards, add, source, name }) {
  if (!mode) return { type: "hand", player, cards };
  const recount = !source && name?.match(/^Recount to (\d+)$/);
  if (recount) return { type: "adjust", player, set: { friendship: Number(recount[1]) } };
  return { type: "adjust", player, add, source, name: name ?? undefined };
}

const anyOnTen = ({ scoring }, figures) => figures.some((own) => own >= scoring.goal);

// Returns each player's Friendship at the end of that round.
function trackOf({ players, rounds, scoring }, number) {
  const held = players.map(() => 0);
  for (const { player, add } of rounds.slice(0, number).flatMap(({ moves }) => moves)) {
    const sum = held[player] + (add?.friendship ?? 0);
    held[player] = Math.min(Math.max(sum, 0), scoring.most);
  }
  return held;
}

// Returns the entries that bring that round to this `ending` and `count`.
function endingOf(old, state, number) {
  const { ending, count } = state;
  const roundEnd = ending === "track" ? [END_ROUND] : [];
  if (count) return [...roundEnd, countOf(old, state, number)];
  return ending === "finish" ? [{ type: "finish" }] : roundEnd;
}

// A count that took back the closing 10 still ended the game. `again` is for one that follows the table's own ending.
function countOf(old, { ending, count }, number, again = false) {
  const track = trackOf(old, number);
  const seats = [...count.keys()].filter((seat) => count[seat] && (old.order.includes(seat) || seat in old.left));
  const figuresOf = (seat) => {
    const asTracked = count[seat].friendship === track[seat] && old.mode !== "score" && !again;
    const given = ([tally, figure]) => figure !== null && !(tally === "friendship" && asTracked);
    return Object.fromEntries(Object.entries(count[seat]).filter(given));
  };
  const losesTen = (seat) => anyOnTen(old, [track[seat]]) && !anyOnTen(old, [count[seat].friendship]);
  const moves = seats
    .sort((a, b) => losesTen(a) - losesTen(b))
    .map((player) => ({ type: "adjust", player, set: figuresOf(player) }));
  const friendships = seats.map((seat) => count[seat].friendship);
  const over = ending === "track" ? anyOnTen(old, friendships) : again;
  return { type: "batch", moves: over ? moves : [...moves, { type: "finish" }] };
}

// The `paused` taps were shown as the table's last moves, and sent ahead of the sheet. They become the sheet's own.
// Returns the taps that have no entry there.
function takePausedTaps({ from }, log) {
  const matches = ({ fields }, { type, player, add, source }) => {
    if (fields.do === "end-round") return type === "end-round";
    if (fields.do.startsWith("event:")) return source === "event" && player === Number(fields.player);
    const gain = add && Object.entries(add)[0];
    if (!gain) return false;
    const parts = ["add", player, ...gain];
    if (source) parts.push(source);
    return fields.do === parts.join(":");
  };
  const others = [];
  for (const tap of [...from.paused].reverse()) {
    const line = log.filter(({ inherited }) => inherited).pop();
    if (line && matches(tap, line.entry)) line.inherited = false;
    else others.unshift(tap);
  }
  return others;
}

// With no tag, the table is known by its address and version. An earlier Save's keys begin with the sheet's id.
function handoverOf({ id, from, rounds, left, offered, unlisted }, inherited, unplaced) {
  return {
    id: from.address.split("/").pop(),
    version: from.version,
    inherited,
    taps: [...from.paused, ...from.missing],
    named: [...unplaced, ...from.missing].map(({ key }) => key),
    withdrawn: [...from.withdrawn, `${id}.`],
    starters: Object.fromEntries(rounds.map(({ first }, at) => [at + 1, first])),
    heir: rounds[from.round - 1]?.heir,
    leavers: Object.keys(left).map(Number),
    offered,
    unlisted,
  };
}
