// Follows each move of an entry through its amendments, which store only how the whole entry came out.
// It does what companion/rules/amending.py does. A line has the move as `first` given, and the `move` that stands,
// which is null if it was struck out. It belongs to entry `number`. Its `id` starts with the number of the entry that
// added it, and `putIn` means that this was an amendment.

import { asOne, canonical, partsOf } from "./log.js";
import { Refusal } from "./refusal.js";

const MOST_IN_AN_ENTRY = 50;

const withoutKey = (move) => ({ ...move, key: undefined });
const textOf = (move) => canonical(withoutKey(move));
export const same = (one, other) => textOf(one) === textOf(other);

const likeness = (old, fresh) =>
  4 * same(old, fresh) + 2 * (old.type === fresh.type) + ("player" in old && old.player === fresh.player);

// Returns [old index, new index] for the moves that carried over, in order: the unchanged end, and the most alike.
function matches(old, fresh) {
  if (old.length > fresh.length) return matches(fresh, old).map(([after, before]) => [before, after]);
  const spare = fresh.length - old.length;
  let sameEnding = 0;
  while (sameEnding < old.length && same(old[old.length - 1 - sameEnding], fresh[fresh.length - 1 - sameEnding])) {
    sameEnding++;
  }
  let shift = 0;
  return old.map((move, at) => {
    if (!same(move, fresh[at + shift])) {
      const scores = fresh.slice(at + shift, at + spare + 1).map((candidate) => likeness(move, candidate));
      shift = at >= old.length - sameEnding ? spare : shift + scores.indexOf(Math.max(...scores));
    }
    return [at, at + shift];
  });
}

const standingIn = (lines) => lines.filter(({ move }) => move).map(({ move }) => move);

function amended(lines, moves, amendedBy) {
  for (const [at, line] of lines.entries()) {
    const restored = lines.map((each, index) => (index === at ? { ...line, move: line.first } : each));
    if (!line.move && String(standingIn(restored).map(textOf)) === String(moves.map(textOf))) return restored;
  }
  const became = new Map(matches(standingIn(lines), moves));
  const [{ number }] = lines;
  const added = moves.map((move, at) => ({ number, id: `${amendedBy}.${at}`, first: move, move, putIn: true }));
  const result = [];
  let [place, done] = [0, 0];
  for (const line of lines) {
    const to = line.move ? became.get(place++) : undefined;
    if (to === undefined) {
      result.push({ ...line, move: null });
    } else {
      result.push(...added.slice(done, to), { ...line, move: moves[to] });
      done = to + 1;
    }
  }
  return [...result, ...added.slice(done)];
}

// Returns the lines of every standing move, in the order of play.
export function logLines({ entries, standing }) {
  const lines = new Map();
  for (const number of standing) {
    const entry = entries[number - 1];
    if (entry.type === "amend") {
      lines.set(entry.target, amended(lines.get(entry.target), entry.with ? partsOf(entry.with) : [], number));
    } else if (entry.type !== "setup") {
      const own = partsOf(entry).map((move, at) => ({ number, id: `${number}.${at}`, first: move, move }));
      lines.set(number, own);
    }
  }
  return [...lines.values()].flat();
}

// Returns the amendment of that entry. `change` is given its standing moves, and returns the new ones.
export function amendment(sheet, number, change) {
  const entry = sheet.moves.get(number);
  const before = entry ? partsOf(entry).map(withoutKey) : [];
  const after = change(before).map(withoutKey);
  if (after.length > MOST_IN_AN_ENTRY) {
    throw new Refusal(`One entry takes up to ${MOST_IN_AN_ENTRY} moves, and this would make ${after.length}.`);
  }
  return canonical(after) === canonical(before) ? null : { type: "amend", target: number, with: asOne(after) };
}

// Returns the amendment that puts these moves in the place of one step.
export const replacing = (sheet, { number, part }, ...moves) =>
  amendment(sheet, number, (old) => [...old.slice(0, part), ...moves, ...old.slice(part + 1)]);

// Returns the amendment that puts these moves in the place of one line, which may have been struck out.
export function replacingLine(sheet, { number, id }, moves) {
  const lines = logLines(sheet).filter((line) => line.number === number);
  return amendment(sheet, number, () => lines.flatMap((line) => (line.id === id ? moves : (line.move ?? []))));
}
