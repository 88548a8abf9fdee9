// Plays a La Petite Fleur sheet, as companion/rules/fleur/table.py plays a table of quick tracking.
// Each of a round's moves is a `player` and what it did to the track (`add`), with any `source`, `name` or `recount`.

import { last } from "../pad/log.js";
import { games, openNextRound } from "../pad/replay.js";
import { Refusal } from "../pad/sheet.js";
import { counted, listed, places } from "../support/words.js";
import { finalCount } from "./final.js";

const NAMES = { event: "Event die", friend: "A Garden Friend" };
const NOUNS = { coins: "Coin", cards: "card", friends: "Garden Friend", matching: "matching symbol" };
// Garden Friends that nobody has entered break no tie.
const START = { friendship: 0, coins: 2, cards: 0, matching: 0, friends: null };
const [BEGIN_ROUND, END_ROUND, FINISH] = ["begin-round", "end-round", "finish"].map((type) => ({ type }));

const seatsOf = (sheet) => [...sheet.players.keys()].filter((seat) => sheet.order.includes(seat) || seat in sheet.left);
const bounded = (sheet, number) => Math.min(Math.max(number, 0), sheet.scoring.most);
const added = (sheet, held, { add }) => bounded(sheet, held + (add.friendship ?? 0));
export const onTen = (sheet, figures) => figures.some((own) => own >= sheet.scoring.goal);
const amount = (tally, number) => (NOUNS[tally] ? counted(number, NOUNS[tally]) : `${number} Friendship`);

const goalReached = (sheet) =>
  onTen(
    sheet,
    sheet.tallies.map(({ friendship }) => friendship),
  );
// An ending by the track holds only while someone has 10, since a recount can take that back.
const isOver = (sheet) => sheet.ending === "finish" || (sheet.ending === "track" && goalReached(sheet));

function start(sheet) {
  sheet.tallies = sheet.players.map(() => ({ ...START }));
}

// Once the game is over, a change belongs to the round that ended it.
function adjust(sheet, { player, add, set, source, name }, finishing) {
  const [own, over] = [sheet.tallies[player], isOver(sheet)];
  const [round, before] = [sheet.rounds[sheet.rounds.length - (over ? 2 : 1)], own.friendship];
  for (const [tally, number] of Object.entries(add ?? set))
    own[tally] = add ? bounded(sheet, own[tally] + number) : number;
  const isOwn = Object.values(add ?? set).some(Boolean);
  if (isOwn) sheet.moved.add(player);
  if (add && isOwn) round.moves.push({ player, add, source, name });
  else if (own.friendship !== before) {
    const recount = { to: own.friendship, final: over || finishing };
    round.moves.push({ player, add: { friendship: own.friendship - before }, recount });
  }
}

function play(sheet, moves) {
  const finishing = moves.some(({ type }) => type === "finish");
  for (const move of moves) {
    if (move.type === "adjust") adjust(sheet, move, finishing);
    else if (move.type === "begin-round") sheet.ending = null;
    else if (move.type === "end-round" || move.type === "finish") {
      last(sheet.rounds).ended = move.type === "end-round";
      sheet.ending = move.type === "finish" ? "finish" : goalReached(sheet) ? "track" : null;
      openNextRound(sheet);
    } else throw new TypeError(`The pad has no move ${move.type}`);
  }
  // As `confirmed` in companion/rules/fleur/counting.py: one entry counts everyone, as the game ends or after it.
  const adjusts = moves.filter(({ type }) => type === "adjust");
  const counts = sheet.order.every((seat) => adjusts.some(({ player, source }) => player === seat && !source));
  sheet.confirmed = isOver(sheet) && (counts || (sheet.confirmed && adjusts.length === moves.length));
}

// A finished game does not show the round that it opened, nor one that holds only its final count.
function conclude(sheet) {
  const { rounds } = sheet;
  const isUnplayed = ({ ended, moves }) => !ended && moves.every(({ recount }) => recount?.final);
  const foldLast = () => {
    const { moves } = rounds.pop();
    last(rounds).moves.push(...moves);
  };
  sheet.reopened = sheet.ending === "track" && !goalReached(sheet);
  if (sheet.reopened) sheet.ending = null;
  if (sheet.ending) foldLast();
  while (sheet.ending && rounds.length > 1 && isUnplayed(last(rounds))) foldLast();
  sheet.count = sheet.confirmed ? sheet.tallies : null;
}

// Returns each seat's Friendship after that many rounds.
export function track(sheet, rounds = sheet.rounds.length) {
  const held = sheet.players.map(() => 0);
  for (const move of sheet.rounds.slice(0, rounds).flatMap(({ moves }) => moves))
    held[move.player] = added(sheet, held[move.player], move);
  return held;
}

export const wasPlayed = ({ rounds }) =>
  rounds.some(({ ended, moves }) => ended || moves.some(({ recount }) => !recount));
// A table's own rounds count as recorded, since the sheet leaves out most of their placements.
export function isRecorded({ rounds, from }, number) {
  const { moves, ended } = rounds[number - 1];
  return moves.some(({ recount }) => !recount?.final) || Boolean(ended && from?.starters?.[number + 1] !== undefined);
}

export const stoppedEarly = (sheet) => Boolean(sheet.ending) && wasPlayed(sheet) && !goalReached(sheet);

// Counts each seat's recorded Garden Friends, for the players to confirm. The list is empty if there are none, or if
// the sheet began at a table that did not say how many it had.
export function recordedFriends({ players, rounds, from }) {
  if (from && !from.unlisted) return [];
  const invited = rounds.flatMap(({ moves }) => moves).filter(({ source }) => source === "friend");
  const listed = (seat) => invited.filter(({ player }) => player === seat).length;
  const recorded = players.map((_, seat) => listed(seat) + (from?.unlisted[seat] ?? 0));
  return recorded.some(Boolean) ? recorded : [];
}

// Lists where a seat's Friendship came from, as in companion/rules/fleur/sources.py.
// A round's − and + are taken together.
function parts(sheet, seat) {
  const found = new Map();
  let held = 0;

  function described({ source, name, recount }, round, points) {
    if (source)
      return { name: name ?? NAMES[source], friendName: name, art: source === "event" ? "event" : "friends", round };
    if (!recount) return { name: points > 0 ? "Added" : "Taken off", art: "friendship", round };
    if (!wasPlayed(sheet) && !found.size) return { name: "Counted at the table", art: "pencil" };
    return { name: `Recount to ${recount.to}`, art: "pencil", ...(recount.final ? { when: "at the end" } : { round }) };
  }

  sheet.rounds.forEach(({ moves }, at) => {
    for (const move of moves.filter(({ player }) => player === seat)) {
      const [key, change] = [move.source || move.recount ? move : at, added(sheet, held, move) - held];
      if (!change) continue;
      held += change;
      const points = change + (found.get(key)?.points ?? 0);
      found.set(key, { points, ...described(move, at + 1, points) });
    }
  });
  return [...found.values()].filter(({ points }) => points);
}

// `lines`, `totals` and `places` are by seat. Until the final count there is only the track, and no `verdict`.
// If a tie for first place waits for its Garden Friends, `undecided` asks for them instead.
export function standings(sheet) {
  const [seats, friendship] = [seatsOf(sheet), track(sheet)];
  const players = seats.map((seat) => {
    const { name, likes } = sheet.players[seat];
    return {
      name,
      likes: sheet.scoring.likes[likes],
      away: !sheet.order.includes(seat),
      friends: null,
      ...sheet.count?.[seat],
    };
  });
  const count = sheet.count && finalCount(sheet.scoring, players);
  const bySeat = (values, otherwise) =>
    sheet.players.map((_, seat) => values?.[seats.indexOf(seat)] ?? otherwise[seat]);
  const onTheTrack = friendship.map((points) => [{ points, text: "Friendship on the track" }]);
  const lines = bySeat(count?.lines, onTheTrack).map(([first, ...bonuses], seat) => [
    { ...first, parts: parts(sheet, seat) },
    ...bonuses,
  ]);
  const placed = bySeat(count?.places, places(friendship.map((own) => [own])));
  return {
    seats,
    lines,
    totals: bySeat(count?.totals, friendship),
    places: placed,
    ties: count?.ties ?? [],
    verdict: count?.verdict,
    undecided: count && !count.verdict && `A tie on ${Math.max(...count.totals)}: count the Garden Friends`,
  };
}

// Reads one seat's figures from the count.
// A blank is 0, except for Garden Friends. Leavers' Coins and cards do not count.
// Friendship is set only where it differs, so that a correction to an earlier round still carries through.
function figuresOf(sheet, seat, fields) {
  const given = (tally) => fields[`${tally}_${seat}`];
  const recounts = given("friendship") && Number(given("friendship")) !== sheet.tallies[seat].friendship;
  const tallies = [
    ...(recounts || (sheet.mode === "score" && !sheet.count) ? ["friendship"] : []),
    ...(sheet.order.includes(seat) ? ["coins", "cards"] : []),
    ...(given("friends") ? ["friends"] : []),
    "matching",
  ];
  return Object.fromEntries(tallies.map((tally) => [tally, Number(given(tally) || 0)]));
}

function askAboutLosingTen(sheet) {
  const outcomes = { track: `goes on to round ${sheet.rounds.length + 1}`, finish: "stays finished" };
  const nobody = `Nobody has ${sheet.scoring.goal} Friendship in this count`;
  throw new Refusal(
    `${nobody}. If that is right, the game ${outcomes[sheet.ending] ?? "stops here"}.`,
    "Record anyway",
  );
}

function askAboutMissingFriends({ players, tallies }, counts) {
  const isFriendless = ({ friends, matching }) => friends === 0 && matching > 0;
  for (const { player, set } of counts) {
    if (!isFriendless({ ...tallies[player], ...set }) || isFriendless(tallies[player])) continue;
    const has = `${players[player].name} has ${amount("matching", set.matching)} but no Garden Friends`;
    throw new Refusal(`${has}, and only Friends show symbols. Is that right?`, "Record anyway");
  }
}

// As at a table, a game that ended on a 10 goes on if the count takes that 10 back. The count finishes any other.
function countEntry(sheet, fields) {
  const counts = seatsOf(sheet).map((player) => ({ type: "adjust", player, set: figuresOf(sheet, player, fields) }));
  const agrees = ({ player, set }) => Object.keys(set).every((tally) => set[tally] === sheet.tallies[player][tally]);
  if (sheet.count && counts.every(agrees)) return null;
  const hadTen = ({ player }) => onTen(sheet, [sheet.tallies[player].friendship]);
  const hasTen = (count) => ("friendship" in count.set ? onTen(sheet, [count.set.friendship]) : hadTen(count));
  if (goalReached(sheet) && !counts.some(hasTen) && !fields.force) askAboutLosingTen(sheet);
  if (!fields.force) askAboutMissingFriends(sheet, counts);
  // Taking back a 10 may open the next round, so it comes last.
  const losesTen = (count) => hadTen(count) && !hasTen(count);
  counts.sort((a, b) => losesTen(a) - losesTen(b));
  return {
    type: "batch",
    moves: [...(sheet.reopened ? [BEGIN_ROUND] : []), ...counts, ...(sheet.ending ? [] : [FINISH])],
  };
}

function askAboutSecondRoll({ players, rounds }, seat) {
  if (!last(rounds).moves.some(({ player, source }) => player === seat && source === "event")) return;
  const rolled = `${players[seat].name} has already rolled the Event die in round ${rounds.length}`;
  throw new Refusal(`${rolled}. Each player rolls it once a round.`, "Record anyway");
}

function addingEntry(sheet, [seat, tally, by, source], force) {
  const move = { type: "adjust", player: Number(seat), add: { [tally]: Number(by) }, source };
  const held = sheet.tallies[seat].friendship;
  if (source === "event" && !force) askAboutSecondRoll(sheet, move.player);
  if (!source && added(sheet, held, move) === held) return null;
  return sheet.reopened ? { type: "batch", moves: [BEGIN_ROUND, move] } : move;
}

// Returns the entry for a tap, or null. Of the placements that a table may hand over, only an Event has one: its gain.
function entryFor(sheet, fields) {
  const [verb, ...details] = fields.do.split(":");
  if (verb === "count" || verb === "sure") return countEntry(sheet, fields);
  if (verb === "add") return addingEntry(sheet, details, fields.force);
  if (sheet.ending) return null;
  if (verb === "event") return addingEntry(sheet, [fields.player, ...details[0].split("-"), "event"], fields.force);
  return verb === "end-round" ? END_ROUND : null;
}

const amounts = (tallies) => listed(Object.entries(tallies).map(([tally, number]) => amount(tally, Math.abs(number))));

// Puts a gain into words: "+2 Coins".
export const gainInWords = (add) => `+${amounts(add)}`;

// Returns a move as a sentence of a table's log.
function describe({ players }, { type, player, add, set, source }) {
  if (type === "begin-round") return "Play went on.";
  const { name } = players[player];
  if (set) return `${name} counted ${amounts(set)}.`;
  if (source === "event") return `${name} rolled ${gainInWords(add)}.`;
  if (source) return `${name} invited a Garden Friend (${gainInWords(add)}).`;
  return `${name} ${add.friendship < 0 ? "lost" : "gained"} ${amounts(add)}.`;
}

// Names a move in a few words: "Ronan's Event".
function titleOf({ players }, { type, player, add, set, source }) {
  if (type === "begin-round") return "The start of the round";
  const whose = `${players[player].name}'s`;
  if (set) return `${whose} recount`;
  if (source) return `${whose} ${source === "event" ? "Event" : "Garden Friend"}`;
  return `${whose} ${Object.values(add)[0] < 0 ? "−" : "+"}${amounts(add)}`;
}

games.fleur = {
  title: "La Petite Fleur",
  emblem: "friendship",
  start,
  play,
  conclude,
  standings,
  isRecorded,
  entryFor,
  describe,
  titleOf,
};
