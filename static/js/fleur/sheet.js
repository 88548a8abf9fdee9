// A La Petite Fleur score sheet. Each of a round's moves is a `player`, what to `add`, and perhaps its `source` and `name`.
// The sheet's `count` has each seat's final figures.

import { games, last, played, Refusal, withAnotherRound, withRound } from "../pad/sheet.js";
import { places } from "../support/places.js";
import { finalCount } from "./final.js";

const NAMES = { event: "Event die", friend: "A Garden Friend" };

const seatsOf = (sheet) => [...sheet.players.keys()].filter((seat) => sheet.order.includes(seat) || seat in sheet.left);
const added = (sheet, held, { add }) => Math.min(Math.max(held + (add.friendship ?? 0), 0), sheet.scoring.most);
export const onTen = (sheet, figures) => figures.some((own) => own >= sheet.scoring.goal);

// Each seat's Friendship after that many rounds, before any final count.
export function track(sheet, rounds = sheet.rounds.length) {
  const held = sheet.players.map(() => 0);
  for (const move of sheet.rounds.slice(0, rounds).flatMap(({ moves }) => moves))
    held[move.player] = added(sheet, held[move.player], move);
  return held;
}

const counted = (sheet, count = sheet.count) => track(sheet).map((own, seat) => count?.[seat]?.friendship ?? own);

// The final count belongs to the last round that was played.
export const closingOf = (sheet, number) => (number === played(sheet).length ? counted(sheet) : track(sheet, number));
export const wasPlayed = ({ rounds, ending }) => rounds.length > 1 || ending === "track" || rounds[0].moves.length > 0;
export const stoppedEarly = (sheet) => Boolean(sheet.ending) && wasPlayed(sheet) && !onTen(sheet, counted(sheet));

// Each seat's recorded Garden Friends, for the players to confirm. It is empty if there are none, or if the sheet began
// at a table that did not say how many it had.
export function recordedFriends({ players, rounds, from, unlisted }) {
  if (from && !unlisted) return [];
  const invited = rounds.flatMap(({ moves }) => moves).filter(({ source }) => source === "friend");
  const listed = (seat) => invited.filter(({ player }) => player === seat).length;
  const recorded = players.map((_, seat) => listed(seat) + (unlisted?.[seat] ?? 0));
  return recorded.some(Boolean) ? recorded : [];
}

// Where a seat's Friendship came from, as in companion/rules/fleur/sources.py. A round's − and + are taken together.
function parts(sheet, seat) {
  const found = new Map();
  let held = 0;
  sheet.rounds.forEach(({ moves }, at) => {
    for (const move of moves.filter(({ player }) => player === seat)) {
      const [key, change] = [move.source || move.name ? move : at, added(sheet, held, move) - held];
      if (!change) continue;
      held += change;
      const points = change + (found.get(key)?.points ?? 0);
      const name = move.name ?? NAMES[move.source] ?? (points > 0 ? "Added" : "Taken off");
      found.set(key, {
        points,
        name,
        art: { event: "event", friend: "friends" }[move.source] ?? (move.name ? "pencil" : "friendship"),
        round: at + 1,
      });
    }
  });
  const final = counted(sheet)[seat];
  const recount = wasPlayed(sheet)
    ? { name: `Recount to ${final}`, when: "at the end" }
    : { name: "Counted at the table" };
  return [...found.values(), { ...recount, points: final - held, art: "pencil" }].filter(({ points }) => points);
}

// `lines`, `totals` and `places` are by seat. Until the final count there is only the track, and no `verdict`.
// If a tie for first place waits for its Garden Friends, `undecided` asks for them instead.
export function standings(sheet) {
  const [seats, friendship] = [seatsOf(sheet), counted(sheet)];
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

// A blank is 0, except that Garden Friends are counted only in a tie. Those who have left hold no Coins or cards that count.
function figuresIn(sheet, fields) {
  const figuresOf = (seat) => {
    const asked = ["friendship", "matching", ...(sheet.order.includes(seat) ? ["coins", "cards"] : [])];
    const given = (tally) => fields[`${tally}_${seat}`] || (tally === "friendship" ? track(sheet)[seat] : 0);
    return Object.fromEntries(
      [...asked, ...(fields[`friends_${seat}`] ? ["friends"] : [])].map((tally) => [tally, Number(given(tally))]),
    );
  };
  return sheet.players.map((_, seat) => (seatsOf(sheet).includes(seat) ? figuresOf(seat) : null));
}

// The seats in the order in which to record their counts. Taking back a 10 may open the next round, so it comes last.
function inCountingOrder(sheet, before, after) {
  const losesTen = (seat) => onTen(sheet, [before[seat]]) && !onTen(sheet, [after[seat]]);
  return seatsOf(sheet).sort((a, b) => losesTen(a) - losesTen(b));
}

// As at a table, a game that ended on a 10 goes on if the count takes that 10 back.
function afterCount(sheet, fields) {
  const count = figuresIn(sheet, fields);
  const [before, after] = [track(sheet), counted(sheet, count)];
  const finished = { count, ending: sheet.ending ?? "finish" };
  if (!onTen(sheet, counted(sheet)) || onTen(sheet, after)) return finished;
  const outcomes = { track: `goes on to round ${sheet.rounds.length + 1}`, finish: "stays finished" };
  if (!fields.force) {
    const nobody = `Nobody has ${sheet.scoring.goal} Friendship in this count`;
    throw new Refusal(`${nobody}. If that is right, the game ${outcomes[sheet.ending] ?? "stops here"}.`, true);
  }
  if (sheet.ending !== "track") return finished;
  const corrections = inCountingOrder(sheet, before, after)
    .filter((seat) => after[seat] !== before[seat])
    .map((player) => ({ player, add: { friendship: after[player] - before[player] } }));
  const rounds = withRound(sheet, sheet.rounds.length, { moves: [...last(sheet.rounds).moves, ...corrections] });
  return { rounds: withAnotherRound({ ...sheet, rounds }), ending: null, count: null };
}

function askAboutSecondRoll({ players, rounds }, seat) {
  if (!last(rounds).moves.some(({ player, source }) => player === seat && source === "event")) return;
  const rolled = `${players[seat].name} has already rolled the Event die in round ${rounds.length}`;
  throw new Refusal(`${rolled}. Each player rolls it once a round.`, true);
}

// A table of Helpers may hand over a placement that it had shown. Only an Event among them can change the track.
function changes(sheet, fields) {
  const [verb, seat, tally, by, source] = fields.do.split(":");
  if (verb === "count") return afterCount(sheet, fields);
  if (verb === "end-round")
    return onTen(sheet, track(sheet)) ? { ending: "track" } : { rounds: withAnotherRound(sheet) };
  if (verb === "event") return changes(sheet, { ...fields, do: `add:${fields.player}:${seat.replace("-", ":")}:event` });
  if (verb !== "add") return null;
  if (source === "event" && !fields.force) askAboutSecondRoll(sheet, Number(seat));
  const [move, held] = [{ player: Number(seat), add: { [tally]: Number(by) }, source }, track(sheet)[seat]];
  if (!source && added(sheet, held, move) === held) return null;
  return { rounds: withRound(sheet, sheet.rounds.length, { moves: [...last(sheet.rounds).moves, move] }) };
}

// The count sets every figure that the result rests on, so that nothing a table held before can change it.
// It also finishes a game that no round's end has finished.
function closing(sheet, from) {
  // The table's own ending and count are void once a count has reopened its game.
  const start = sheet.rounds.length === from.round ? from : {};
  const roundEnd = sheet.ending === "track" && !start.ending ? [{ type: "end-round" }] : [];
  if (!sheet.count || JSON.stringify(sheet.count) === JSON.stringify(start.count)) return roundEnd;
  const [before, after] = [track(sheet), counted(sheet)];
  const moves = inCountingOrder(sheet, before, after).map((player) => {
    // A table hands over uncounted Garden Friends as null, which no entry may hold.
    const figures = Object.fromEntries(Object.entries(sheet.count[player]).filter(([, figure]) => figure !== null));
    const { friendship, ...others } = figures;
    const asTracked = friendship === before[player] && sheet.mode !== "score" && !start.count;
    return { type: "adjust", player, set: asTracked ? others : figures };
  });
  const over = start.ending === "finish" || (sheet.ending === "track" && onTen(sheet, after));
  return [...roundEnd, { type: "batch", moves: over ? moves : [...moves, { type: "finish" }] }];
}

// The entries between a round that has `closed` and the next. A table whose game was over has ended that round already.
function between(sheet, closed, start) {
  if (closed === start.round && start.ending) return [{ type: "begin-round" }];
  return [{ type: "end-round" }, ...(onTen(sheet, track(sheet, closed)) ? [{ type: "begin-round" }] : [])];
}

games.fleur = {
  title: "La Petite Fleur",
  emblem: "friendship",
  changes,
  standings,
  entry: ({ player, add, source }) => ({ type: "adjust", player, add, source }),
  between,
  closing,
};
