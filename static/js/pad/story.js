// A sheet's log in plain sentences, as companion/rules/story.py tells a table's.

import { listed } from "../support/words.js";
import { logLines, same } from "./amending.js";
import { last, mainMove } from "./log.js";
import { atVersion, games, inheritedIn } from "./replay.js";

const SENTENCES = { "end-round": "The round ended.", finish: "The table finished the game." };
const TITLES = {
  "end-round": "The end of the round",
  finish: "The end of the game",
  amend: "A correction",
  setup: "A change of set-up",
  seats: "A change of seats",
};

const named = ({ players }, seats) => listed(seats.map((seat) => players[seat].name));

// Says who left, came back or joined, and gives the new order if that is needed.
function describeSeats(sheet, { order }, before) {
  const came = order.filter((seat) => !before.order.includes(seat));
  const news = {
    left: before.order.filter((seat) => !order.includes(seat)),
    "came back": came.filter((seat) => seat in before.leftIn),
    joined: came.filter((seat) => !(seat in before.leftIn)),
  };
  const sentences = Object.entries(news)
    .filter(([, seats]) => seats.length)
    .map(([did, seats]) => `${named(sheet, seats)} ${did}.`);
  const onlyLeft = sentences.length && String(order) === String(before.order.filter((seat) => order.includes(seat)));
  return [...sentences, ...(onlyLeft ? [] : [`The order is now ${named(sheet, order)}.`])].join(" ");
}

// Returns a single move as a sentence of the log. `before` is the table that it was made at.
function describe(sheet, move, before) {
  if (move.type === "seats") return describeSeats(sheet, move, before);
  return SENTENCES[move.type] ?? games[sheet.game].describe(sheet, move, before);
}

// Names an entry in a few words: "Ronan's hand".
function titleOf(sheet, entry) {
  if (entry.new) return `The arrival of ${listed(entry.new.map(({ name }) => name))}`;
  const move = mainMove(entry);
  if (move) return TITLES[move.type] ?? games[sheet.game].titleOf(sheet, move);
  if (entry.moves.every((part) => "player" in part)) return "A count";
  return entry.moves.some(({ type }) => type === "finish") ? "The final count" : "A catch-up";
}

export const beforeLastEntry = (sheet) => atVersion(sheet, sheet.entries.length - 1);

// Whether the last entry is an undo or a redo.
export const takenBack = ({ entries }) => ["undo", "redo"].includes(last(entries)?.type);

function whatWasUndone(sheet) {
  const entry = sheet.entries[last(sheet.undone) - 1];
  if (entry.type === "amend") {
    return `${titleOf(sheet, sheet.entries[entry.target - 1])} is as it was before: its correction was undone.`;
  }
  if (entry.type === "seats" && !entry.new) return `This was undone: ${describe(sheet, entry, sheet.now)}`;
  const title = titleOf(sheet, entry);
  const wasReplacement = games[sheet.game].replaces?.(sheet, entry);
  return wasReplacement ? `${title} is as it was before: its replacement was undone.` : `${title} was undone.`;
}

// Returns a sentence if the last entry is a correction that reopened or ended the game.
export function changedEnding(sheet) {
  if (last(sheet.entries)?.type !== "amend" || beforeLastEntry(sheet).now.over === sheet.now.over) return "";
  if (sheet.now.over) return `With it, the game ended with round ${sheet.round}.`;
  return `With it, the game is no longer over, and goes on in round ${sheet.round}.`;
}

// Says what the last entry did.
export function latest(sheet) {
  if (sheet.entries.length === inheritedIn(sheet)) return sheet.from?.told ?? "";
  if (last(sheet.entries).type === "undo") return whatWasUndone(sheet);
  const entry = sheet.entries[last(sheet.standing) - 1];
  const isMove = !["amend", "setup"].includes(entry.type) && mainMove(entry);
  if (isMove) return describe(sheet, mainMove(entry), last(sheet.steps).before);
  return `${titleOf(sheet, entry)} was recorded. ${changedEnding(sheet)}`.trimEnd();
}

function struckLine(sheet, line, table) {
  return {
    round: sheet.now.over ? Math.min(table.round, sheet.played) : table.round,
    text: describe(sheet, line.first, table),
    struck: true,
    correction: line.putIn ? "Put in later, then struck out." : "Struck out.",
    flags: [],
  };
}

function playedLine(sheet, line, step) {
  const notes = [];
  if (line.putIn) notes.push("Put in later.");
  else if (!same(line.first, line.move)) notes.push(`Corrected from: ${describe(sheet, line.first, step.before)}`);
  if (step.replaced) notes.push("Replaced later in the round.");
  return {
    round: step.shownIn,
    text: describe(sheet, line.move, step.before),
    struck: Boolean(step.replaced),
    correction: notes.join(" "),
    flags: step.playedOn && !step.flags.length ? [`The game ended with round ${step.round}.`] : step.flags,
  };
}

// Returns every line of amending.js, round by round, including those that were struck out. Each gains what is `told`
// of it, as `log_line` in companion/web/table/view.py gives it.
export function toldLines(sheet) {
  let next = 0;
  const lines = logLines(sheet).map((line) => {
    const table = sheet.steps[next - 1]?.after ?? sheet.opening;
    const told = line.move ? playedLine(sheet, line, sheet.steps[next++]) : struckLine(sheet, line, table);
    return { ...line, told: { ...told, seat: (line.move ?? line.first).player ?? null } };
  });
  return lines.sort((a, b) => a.told.round - b.told.round);
}

// Returns what is told of the lines that carry a correction or a flag.
export const notesOn = (sheet) =>
  toldLines(sheet)
    .map(({ told }) => told)
    .filter(({ correction, flags }) => correction || flags.length);

export const flagCount = ({ steps }) => steps.flatMap(({ flags }) => flags).length;
