// Places with ties, and their words, as in companion/rules/scoring.py and words.py.

// Each rank is a score and what breaks its ties. Equals share a place and the next is skipped: 1, 1, 3.
export const places = (ranks) =>
  ranks.map(([score, tie = 0]) => 1 + ranks.filter(([other, its = 0]) => (other - score || its - tie) > 0).length);

// The seats of a sheet's standings, from first place down.
export const ranked = ({ seats, places: placed }) => [...seats].sort((a, b) => placed[a] - placed[b]);
export const signed = (number) => (number ? `${number < 0 ? "−" : "+"}${Math.abs(number)}` : "0");
export const ordinal = (place) => `${place}${[null, "st", "nd", "rd"][place] ?? "th"}`;
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
export const listed = (items) => [items.slice(0, -1).join(", "), ...items.slice(-1)].filter(Boolean).join(" and ");

export function verdict(names, placed) {
  const winners = names.filter((_, at) => placed[at] === 1);
  return `${listed(winners)} ${winners.length === 1 ? "wins" : "share the win"}`;
}
