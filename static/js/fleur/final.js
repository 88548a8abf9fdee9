// Scores La Petite Fleur's final count, as companion/rules/fleur/final.py does. A test compares the two.
// A player has a `name`, the five tallies, and perhaps `likes` and `away`. `friends` is null until it is entered.
// A line of a score has its `points` and `text`. An earned bonus also has a `brief` text, for a narrow column.

import { counted, listed, places, verdict } from "../support/words.js";

const nameOf = ({ name }) => name;

// The `ladder` has a pair for each step of the bonus: the symbols needed, and the points.
function characterBonus({ ladder }, { likes, matching }) {
  const reached = ladder.filter(([needed]) => needed <= matching).pop();
  const points = reached ? reached[1] : 0;
  const symbols = counted(matching, `${likes === "Flowers" ? "Flower" : (likes ?? "matching")} symbol`);
  const next = ladder.find(([needed]) => matching < needed);
  if (!next) return { points, brief: symbols, text: `${symbols}: the biggest bonus there is` };
  const [needed, nextPoints] = next;
  return { points, brief: symbols, text: `${symbols}; ${needed - matching} more would make it +${nextPoints}` };
}

function majorityBonus(numbers, tally, players, player) {
  const what = numbers.names[tally];
  if (player.away) return { points: 0, text: `Left early, so no bonus for most ${what} (our ruling)` };
  const playing = players.filter(({ away }) => !away);
  const most = Math.max(...playing.map((each) => each[tally]));
  const others = playing.filter((each) => each !== player && each[tally] === most).map(nameOf);
  if (player[tally] < most) {
    const verb = others.length === 1 ? "has" : "have";
    return { points: 0, text: `Not the most ${what} (${player[tally]}; ${listed(others)} ${verb} ${most})` };
  }
  const points = numbers.majority;
  const nobody = `Nobody has any ${what}, so everyone has the most`;
  if (!most) return { points, text: nobody, brief: nobody };
  const won = (shared) => `Most ${what} (${most}${others.length ? shared : ""})`;
  return { points, text: won(`, shared with ${listed(others)}`), brief: won(", shared") };
}

function scoreLines(numbers, players, player) {
  return [
    { points: player.friendship, text: "Friendship on the track" },
    characterBonus(numbers, player),
    majorityBonus(numbers, "coins", players, player),
    majorityBonus(numbers, "cards", players, player),
  ];
}

const anyFriendsUncounted = (players) => players.some(({ friends }) => friends === null);

// Returns the sentence that says how a tie is broken.
function tiebreak(tied, total, forTheWin) {
  const tie = `${listed(tied.map(nameOf))} tie on ${total}`;
  if (anyFriendsUncounted(tied)) return `${tie}, and not all their Garden Friends, which break a tie, were counted.`;
  if (tied.every(({ friends }) => friends === tied[0].friends)) {
    const each = counted(tied[0].friends, "Garden Friend");
    return `${tie} and have ${each} each, so they share the ${forTheWin ? "win" : "place"}.`;
  }
  const counts = [...tied].sort((a, b) => b.friends - a.friends).map(({ name, friends }) => `${name} has ${friends}`);
  return `${tie}. Garden Friends decide${forTheWin ? "" : " the place (our ruling)"}: ${listed(counts)}.`;
}

// Returns each player's score `lines`, `totals` and `places`, a sentence for each of the `ties`, and the `verdict`.
// The verdict is null while the win depends on Garden Friends that have not been entered.
export function finalCount(numbers, players) {
  const lines = players.map((player) => scoreLines(numbers, players, player));
  const totals = lines.map((own) => own.reduce((sum, { points }) => sum + points, 0));
  const playersOn = (total) => players.filter((_, seat) => totals[seat] === total);

  // Garden Friends break a tie only if those of every tied player were counted.
  const ranks = totals.map((total, seat) => [total, anyFriendsUncounted(playersOn(total)) ? 0 : players[seat].friends]);
  const placed = places(ranks);

  const best = Math.max(...totals);
  const tiedTotals = [...new Set(totals)].filter((total) => playersOn(total).length > 1).sort((a, b) => b - a);
  const ties = tiedTotals.map((total) => tiebreak(playersOn(total), total, total === best));
  const undecided = tiedTotals.includes(best) && anyFriendsUncounted(playersOn(best));
  return { lines, totals, places: placed, ties, verdict: undecided ? null : verdict(players.map(nameOf), placed) };
}
