// Plays a La Petite Fleur sheet, as companion/rules/fleur/table.py plays a table of quick tracking.
// The table at each step has every seat's `friendship`.

import { isPlay, last } from "../pad/log.js";
import { games, openNextRound } from "../pad/replay.js";
import { counted, listed, places } from "../support/words.js";
import { finalCount } from "./final.js";

const NAMES = { event: "Event die", friend: "A Garden Friend" };
const NOUNS = { coins: "Coin", cards: "card", friends: "Garden Friend", matching: "matching symbol" };
// Garden Friends that nobody has entered break no tie.
const START = { friendship: 0, coins: 2, cards: 0, matching: 0, friends: null };

// Returns everyone but those who left without playing.
export const seatsOf = ({ players, order, leavers }) =>
  [...players.keys()].filter((seat) => order.includes(seat) || leavers.includes(seat));
export const bounded = (sheet, number) => Math.min(Math.max(number, 0), sheet.scoring.most);
export const onTen = (sheet, figures) => figures.some((own) => own >= sheet.scoring.goal);
export const amount = (tally, number) => (NOUNS[tally] ? counted(number, NOUNS[tally]) : `${number} Friendship`);

// Returns each seat's Friendship.
export const track = ({ tallies }) => tallies.map(({ friendship }) => friendship);
export const goalReached = (sheet) => onTen(sheet, track(sheet));
// An ending by the track holds only while someone has 10, since a recount can take that back.
const isOver = (sheet) => sheet.ending === "finish" || (sheet.ending === "track" && goalReached(sheet));

function start(sheet) {
  sheet.tallies = sheet.players.map(() => ({ ...START }));
  // These are the seats whose symbols have been counted since they last played.
  sheet.symbolsCounted = new Set();
}

function state(sheet) {
  const over = isOver(sheet);
  return { over, round: sheet.rounds.length - Number(over), friendship: track(sheet) };
}

function adjust(sheet, { move: { player, add, set, source }, before }) {
  const own = sheet.tallies[player];
  for (const [tally, number] of Object.entries(add ?? set)) {
    own[tally] = add ? bounded(sheet, own[tally] + number) : number;
  }
  if (set && "matching" in set) sheet.symbolsCounted.add(player);
  // For passing the First Player token, a gain counts as a turn.
  if (source && sheet.order.includes(player) && !before.over) last(sheet.rounds).begun = true;
}

function close(sheet, step) {
  last(sheet.rounds).closing = step;
  if (step.move.type === "finish") sheet.ending = "finish";
  else sheet.ending = goalReached(sheet) ? "track" : null;
  openNextRound(sheet);
}

function play(sheet, step) {
  const { move, before } = step;
  if (move.type === "adjust") adjust(sheet, step);
  else if (move.type === "begin-round") sheet.ending = null;
  else if (move.type === "end-round" || move.type === "finish") close(sheet, step);
  else if (move.type !== "seats") throw new TypeError(`The pad has no move ${move.type}`);

  const needsPlay = ["end-round", "finish", "seats"].includes(move.type);
  if (needsPlay && before.over) step.flags.push(`The game ended with round ${before.round}.`);
  const playsOn = !sheet.ending && (isPlay(move) || ["begin-round", "end-round"].includes(move.type));
  if (playsOn) for (const seat of sheet.order) sheet.symbolsCounted.delete(seat);
}

// As `confirmed` in companion/rules/fleur/counting.py: one entry counts everyone, as the game ends or after it.
function isConfirmed({ steps }) {
  const lastOfEachEntry = steps.filter(({ part, parts }) => part === parts.length - 1);
  for (const { parts, after } of lastOfEachEntry.reverse()) {
    if (!after.over) return false;
    if (after.order.every((seat) => parts.some((move) => move.player === seat && !isPlay(move)))) return true;
    if (!parts.every(({ type }) => type === "adjust" || type === "seats")) return false;
  }
  return false;
}

function conclude(sheet) {
  sheet.reopened = sheet.ending === "track" && !goalReached(sheet);
  if (sheet.reopened) sheet.ending = null;
  sheet.count = isConfirmed(sheet) ? sheet.tallies : null;
}

export const wasPlayed = ({ steps }) => steps.some(({ move }) => move.type === "end-round" || isPlay(move));
export const stoppedEarly = (sheet) => Boolean(sheet.ending) && wasPlayed(sheet) && !goalReached(sheet);

// Counts each seat's recorded Garden Friends, for the players to confirm. The list is empty if there are none, or if
// the sheet began at a table that did not say how many it had.
export function recordedFriends({ players, steps, from }) {
  if (from && !from.unlisted) return [];
  const invited = (seat) => steps.filter(({ move }) => move.source === "friend" && move.player === seat).length;
  const recorded = players.map((_, seat) => invited(seat) + (from?.unlisted[seat] ?? 0));
  return recorded.some(Boolean) ? recorded : [];
}

// Returns what a step did to its player's Friendship.
export const changeBy = ({ move: { player }, before, after }) => after.friendship[player] - before.friendship[player];

// Lists where a seat's Friendship came from, as in companion/rules/fleur/sources.py.
// A round's − and + are taken together.
function parts(sheet, seat) {
  const found = new Map();

  function described(step, points) {
    const { source, name, set } = step.move;
    const round = step.shownIn;
    if (source) {
      return { name: name ?? NAMES[source], friendName: name, art: source === "event" ? "event" : "friends", round };
    }
    if (!set) return { name: points > 0 ? "Added" : "Taken off", art: "friendship", round };
    if (!wasPlayed(sheet) && !found.size) return { name: "Counted at the table", art: "pencil" };
    const isFinal = step.before.over || round < step.round || step.parts.some(({ type }) => type === "finish");
    return { name: `Recount to ${set.friendship}`, art: "pencil", ...(isFinal ? { when: "at the end" } : { round }) };
  }

  for (const step of sheet.steps.filter((each) => each.move.player === seat && changeBy(each))) {
    const key = step.move.source || step.move.set ? step : step.shownIn;
    const points = changeBy(step) + (found.get(key)?.points ?? 0);
    found.set(key, { points, ...described(step, points) });
  }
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

const amounts = (tallies) => listed(Object.entries(tallies).map(([tally, number]) => amount(tally, Math.abs(number))));

// Puts an addition into words: "+2 Coins".
export const gainInWords = (add) => `${Object.values(add)[0] < 0 ? "−" : "+"}${amounts(add)}`;

// A tally stops at its limits, so the log describes what − and + really did to the track.
function describeStep(sheet, { player, add }, before) {
  const { name } = sheet.players[player];
  const held = before.friendship[player];
  const changes = { ...add, friendship: bounded(sheet, held + (add.friendship ?? 0)) - held };
  const phrases = Object.entries(changes)
    .filter(([, by]) => by)
    .map(([tally, by]) => `${by < 0 ? "lost" : "gained"} ${amount(tally, Math.abs(by))}`);
  if (phrases.length) return `${name} ${listed(phrases)}.`;
  return add.friendship ? `${name} stayed on ${held} Friendship.` : `${name}'s tallies were confirmed.`;
}

// Returns a move as a sentence of a table's log.
function describe(sheet, move, before) {
  const { type, player, add, set, source } = move;
  if (type === "begin-round") return "Play went on.";
  const { name } = sheet.players[player];
  if (set) return `${name} counted ${amounts(set)}.`;
  if (source === "event") return `${name} rolled ${gainInWords(add)}.`;
  if (source) return `${name} invited ${move.name ?? "a Garden Friend"} (${gainInWords(add)}).`;
  return describeStep(sheet, move, before);
}

// Names a move in a few words: "Ronan's Event".
function titleOf({ players }, { type, player, add, set, source }) {
  if (type === "begin-round") return "The start of the round";
  const whose = `${players[player].name}'s`;
  if (set) return `${whose} recount`;
  if (source) return `${whose} ${source === "event" ? "Event" : "Garden Friend"}`;
  return `${whose} ${gainInWords(add)}`;
}

games.fleur = {
  title: "La Petite Fleur",
  emblem: "friendship",
  start,
  state,
  play,
  conclude,
  standings,
  describe,
  titleOf,
};
