// Reads a sheet's log, which only grows, into the moves that still stand. companion/rules/log.py is its model.

export const last = (items) => items[items.length - 1];
export const partsOf = (entry) => entry.moves ?? [entry];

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

// Entries are numbered from 1. `standing` has those that Undo would take back, and `undone` those that it has.
function numbersIn(entries) {
  const [standing, undone] = [[], []];
  entries.forEach(({ type }, at) => {
    if (type === "undo") undone.push(standing.pop());
    else if (type === "redo") standing.push(undone.pop());
    else standing.push(at + 1);
  });
  return { standing, undone };
}

// Returns the set-up as corrected, with its newcomers, and each standing move as amended, by its number.
export function readLog(start, entries) {
  const { standing, undone } = numbersIn(entries);
  const moves = new Map();
  let setup = start;
  for (const number of standing) {
    const entry = entries[number - 1];
    const { players = setup.players, first = setup.first, mode = setup.mode, rulings } = entry;
    if (entry.type === "setup") setup = { ...setup, players, first, mode, rulings: { ...setup.rulings, ...rulings } };
    else if (entry.type === "amend") moves.set(entry.target, entry.with);
    else moves.set(number, entry);
    if (entry.new) setup = { ...setup, players: [...setup.players, ...entry.new] };
  }
  return { setup, moves, standing, undone };
}
