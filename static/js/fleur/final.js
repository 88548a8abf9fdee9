// La Petite Fleur's final count, as in companion/rules/fleur/final.py. A test compares the two on thousands of counts.
// A player has a `name`, the five tallies, and perhaps `likes` and `away`. `friends` is null until it is entered.

import { counted, listed, places, verdict } from "../support/places.js";

function characterBonus({ ladder }, { likes, matching }) {
  const [, points] = ladder.filter(([needed]) => needed <= matching).pop() ?? [0, 0];
  const next = ladder.find(([needed]) => matching < needed);
  const more = next ? `; ${next[0] - matching} more would make it +${next[1]}` : ": the biggest bonus there is";
  return { points, text: counted(matching, `${likes ?? "matching"} symbol`) + more };
}

function majority(numbers, tally, players, own) {
  const what = numbers.names[tally];
  if (own.away) return { points: 0, text: `Left early, so no bonus for most ${what} (our ruling)` };
  const playing = players.filter(({ away }) => !away);
  const most = Math.max(...playing.map((each) => each[tally]));
  const others = playing.filter((each) => each !== own && each[tally] === most).map(({ name }) => name);
  if (own[tally] < most) return { points: 0, text: `Not the most ${what} (${own[tally]}; ${listed(others)} ${others.length === 1 ? "has" : "have"} ${most})` };
  const shared = others.length ? `, shared with ${listed(others)}` : "";
  return { points: numbers.majority, text: most ? `Most ${what} (${most}${shared})` : `Nobody has any ${what}, so everyone has the most` };
}

const unbroken = (tied) => tied.some(({ friends }) => friends === null);

function tiebreak(tied, total, forTheWin) {
  const tie = `${listed(tied.map(({ name }) => name))} tie on ${total}`;
  if (unbroken(tied)) return `${tie}, and not all their Garden Friends, which break a tie, were counted.`;
  if (new Set(tied.map(({ friends }) => friends)).size === 1) return `${tie} and have ${counted(tied[0].friends, "Garden Friend")} each, so they share the ${forTheWin ? "win" : "place"}.`;
  const counts = [...tied].sort((a, b) => b.friends - a.friends).map(({ name, friends }) => `${name} has ${friends}`);
  return `${tie}. Garden Friends decide${forTheWin ? "" : " the place (our ruling)"}: ${listed(counts)}.`;
}

// `verdict` is null while the win rests on Garden Friends that have not been entered.
export function finalCount(numbers, players) {
  const lines = players.map((own) => [
    { points: own.friendship, text: "Friendship on the track" },
    characterBonus(numbers, own),
    majority(numbers, "coins", players, own),
    majority(numbers, "cards", players, own),
  ]);
  const totals = lines.map((own) => own.reduce((sum, { points }) => sum + points, 0));
  const tiedWith = (at) => players.filter((_, other) => totals[other] === totals[at]);
  const placed = places(players.map(({ friends }, at) => [totals[at], unbroken(tiedWith(at)) ? 0 : friends]));
  const groups = [...new Set(totals)].sort((a, b) => b - a).map((total) => [players.filter((_, at) => totals[at] === total), total]);
  const ties = groups.flatMap(([tied, total], at) => (tied.length > 1 ? [tiebreak(tied, total, !at)] : []));
  const undecided = groups[0][0].length > 1 && unbroken(groups[0][0]);
  return { lines, totals, places: placed, ties, verdict: undecided ? null : verdict(players.map(({ name }) => name), placed) };
}
