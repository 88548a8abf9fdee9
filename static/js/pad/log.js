// Reads a sheet's log, which only grows, into the moves that still stand. companion/rules/log.py is its model.

export const last = (items) => items[items.length - 1];
export const partsOf = (entry) => entry.moves ?? [entry];

export const asOne = (moves) => (moves.length > 1 ? { type: "batch", moves } : (moves[0] ?? null));

// Whether a move shows that its player took part. A sit-out does not, and nor does a count of nothing but zeros.
export const showsParticipation = ({ cards, add, set }) => Object.values(cards ?? add ?? set ?? {}).some(Boolean);
// Whether a move shows that its round was played. A recount does not.
export const isPlay = (move) => !move.set && showsParticipation(move);

// A part of a batch may be there only to prepare for the last one.
function prepares(part, final) {
  if (part.type === "begin-round") return !final.set;
  return part.type === "sit-out" && ["end-round", "finish"].includes(final.type);
}

// Returns the one move that an entry amounts to, or null if there is none.
export function mainMove(entry) {
  const parts = partsOf(entry);
  return parts.slice(0, -1).every((part) => prepares(part, last(parts))) ? last(parts) : null;
}

// Entries are numbered from 1. `standing` has those that Undo would take back, and `undone` those for Redo.
function numbersIn(entries) {
  const [standing, undone] = [[], []];
  entries.forEach(({ type }, at) => {
    if (type === "undo" || type === "redo") {
      const [from, to] = type === "undo" ? [standing, undone] : [undone, standing];
      if (!from.length) throw new TypeError(`Entry ${at + 1} has nothing to ${type}.`);
      to.push(from.pop());
    } else {
      standing.push(at + 1);
      undone.length = 0;
    }
  });
  return { standing, undone };
}

// Returns the set-up as corrected, with its newcomers; any corrected `date`; and each standing move as amended.
export function readLog(start, entries) {
  const { standing, undone } = numbersIn(entries);
  const moves = new Map();
  let setup = start;
  let date;
  for (const number of standing) {
    const entry = entries[number - 1];
    const { players = setup.players, first = setup.first, mode = setup.mode, rulings } = entry;
    if (entry.type === "setup") setup = { ...setup, players, first, mode, rulings: { ...setup.rulings, ...rulings } };
    else if (entry.type === "amend") moves.set(entry.target, entry.with);
    else moves.set(number, entry);
    date = entry.created ?? date;
    if (entry.new) setup = { ...setup, players: [...setup.players, ...entry.new] };
  }
  return { setup, date, moves, standing, undone };
}

const sortedFields = (_, value) =>
  value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;

// Returns JSON that is the same for equal values, whatever the order of their fields.
export const canonical = (value) => JSON.stringify(value, sortedFields);
