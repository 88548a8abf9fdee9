// A sheet's log only grows: entries go in, and the moves still standing come out. companion/rules/log.py is its model.

export const last = (items) => items[items.length - 1];
export const partsOf = (entry) => entry.moves ?? [entry];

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

// Gives the set-up as corrected, with its newcomers; and each standing move as amended, by its number.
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
