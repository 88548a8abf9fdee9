// Small pieces of English, and places with ties, as in companion/rules/words.py and scoring.py.

export function signed(number) {
  if (!number) return "0";
  return number < 0 ? `−${-number}` : `+${number}`;
}

// A game has at most 12 seats, so 21st and its like never occur.
export const ordinal = (place) => `${place}${{ 1: "st", 2: "nd", 3: "rd" }[place] ?? "th"}`;

export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// `toLocaleString` would do this, but its first call loads the locale's data and holds up a tap.
const withCommas = (number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (number, noun) => `${withCommas(number)} ${noun}${number === 1 ? "" : "s"}`;

export function listed(items, joiner = "and") {
  if (items.length < 2) return items.join("");
  return `${items.slice(0, -1).join(", ")} ${joiner} ${items[items.length - 1]}`;
}

// Returns a place for each rank, which is a score and what breaks its ties. Equals share a place: 1, 1, 3.
export function places(ranks) {
  const beats = ([score, tiebreak = 0], [other, otherTiebreak = 0]) =>
    score === other ? tiebreak > otherTiebreak : score > other;
  return ranks.map((rank) => 1 + ranks.filter((other) => beats(other, rank)).length);
}

// Returns the seats of a sheet's standings, from first place down.
export const ranked = ({ seats, places: placed }) => [...seats].sort((a, b) => placed[a] - placed[b]);

export function verdict(names, placed) {
  const winners = names.filter((_, at) => placed[at] === 1);
  return `${listed(winners)} ${winners.length === 1 ? "wins" : "share the win"}`;
}
