// Changes, strikes out or adds a move of a La Petite Fleur sheet, as companion/web/table/corrections.py does.
// A correction's address has the id of its `line`, and its `place`, `kind` and `round` as at a table.

import { replacingLine, same } from "../pad/amending.js";
import { FieldError } from "../pad/refusal.js";
import { inheritedIn } from "../pad/replay.js";
import { toldLines } from "../pad/story.js";
import { formView } from "../pad/view.js";
import { gainInWords } from "./sheet.js";

const each = (tally, amounts) => amounts.map((amount) => ({ [tally]: amount }));

// These are `ADDITIONS` in companion/web/fleur/screens.py. A test compares the two.
export const KINDS = {
  "event-gain": {
    label: "Event die",
    asks: "Rolled",
    source: "event",
    additions: [...each("friendship", [1, 2]), ...each("coins", [2, 3]), ...each("cards", [2, 3])],
  },
  "friend-gain": {
    label: "Garden Friend",
    asks: "It gave",
    source: "friend",
    additions: each("friendship", [1, 2, 3, 4, 5, 6, 7, 8, 9]),
  },
  step: { label: "− or +", asks: "The pawn moved", additions: each("friendship", [-1, 1, -2, 2, -3, 3]) },
};

// A line that came from a table is corrected there, and a count is corrected by counting again.
export const mayChange = (sheet, { number, first }) => number > inheritedIn(sheet) && Boolean(first.add);
export const mayAddBeside = (sheet, { number, move }) => number > inheritedIn(sheet) && move && move.type !== "seats";

// Returns the line that an address names and what is asked of it, or null if the sheet no longer allows that.
function asked(sheet, query) {
  const line = toldLines(sheet).find(({ id }) => id === query.line);
  const place = ["before", "after"].includes(query.place) ? query.place : "here";
  if (!line || !(place === "here" ? mayChange : mayAddBeside)(sheet, line)) return null;
  const { add, source } = line.move ?? line.first;
  const ownKind = Object.keys(KINDS).find((name) => KINDS[name].source === source);
  const usual = add && !(query.round && place !== "here") ? ownKind : "event-gain";
  return { line, place, kind: Object.keys(KINDS).includes(query.kind) ? query.kind : usual };
}

// Returns the `screen` of table/shared/amend.html, or null.
export function correctionScreen(sheet, query) {
  const { line, place, kind } = asked(sheet, query) ?? {};
  if (!line) return null;
  const { label, asks, additions } = KINDS[kind];
  const old = (place === "here" && line.move) || {};
  return {
    line: line.told,
    stands: Boolean(line.move),
    amended: !line.move || !same(line.move, line.first),
    round: Number(query.round) || null,
    place,
    kind,
    kind_chosen: "kind" in query,
    kinds: Object.fromEntries(Object.entries(KINDS).map(([name, own]) => [name, own.label])),
    label,
    detail: { label: asks, choices: additions.map((add, at) => [at, gainInWords(add)]) },
    fields: formView({ player: old.player, detail: additions.findIndex((add) => same(add, old.add)) }),
  };
}

function moveIn(fields, { source, additions }) {
  for (const name of ["player", "detail"]) if (fields[name] === undefined) throw new FieldError(name, "Choose one.");
  return { type: "adjust", player: Number(fields.player), add: additions[fields.detail], source };
}

// Returns the amendment that a tap on that screen asks for, or null.
export function correctionEntry(sheet, fields) {
  const { line, place, kind } = asked(sheet, fields) ?? {};
  if (!line) return null;
  if (fields.do !== "correction") return replacingLine(sheet, line, fields.do === "restore" ? [line.first] : []);
  const move = moveIn(fields, KINDS[kind]);
  return replacingLine(sheet, line, { here: [move], before: [move, line.move], after: [line.move, move] }[place]);
}
