// The part of a view that every game has, built from a sheet. companion/web/table/view.py builds the same for a table.

import { last, mainMove, partsOf } from "./log.js";
import { attendanceOf, games, inheritedIn, replay } from "./replay.js";
import { namesOf } from "./sheet.js";

const DATE_ALONE = "2026-03-14".length;
const SENTENCES = { "end-round": "The round ended.", finish: "The table finished the game." };
const TITLES = { "end-round": "The end of the round", finish: "The end of the game", amend: "A correction" };

// As `played` in companion/formats/dates.py: a time is shown as written, unless Z says that its zone is not known.
function writtenDate(created, withTime = false) {
  const [, day, time = "12:00"] = created.match(/^(\d{4}-\d\d-\d\d)(?:.(\d\d:\d\d))?/) ?? [];
  if (!day) return "";
  const moment = new Date(`${day}T${time}${created.endsWith("Z") ? "Z" : ""}`);
  const date = moment.toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric" });
  return withTime && created.length > DATE_ALONE ? `${date}, ${moment.toTimeString().slice(0, 5)}` : date;
}

// Returns a single move as a sentence of the log.
export const describe = (sheet, move) => SENTENCES[move.type] ?? games[sheet.game].describe(sheet, move);

// Names an entry in a few words: "Ronan's hand".
function titleOf(sheet, entry) {
  const move = mainMove(entry);
  if (move) return TITLES[move.type] ?? games[sheet.game].titleOf(sheet, move);
  if (entry.moves.every((part) => "player" in part)) return "A count";
  return entry.moves.some(({ type }) => type === "finish") ? "The final count" : "A catch-up";
}

// Returns the sheet as it was before its last entry.
export const beforeLastEntry = (sheet) => replay({ ...sheet, entries: sheet.entries.slice(0, -1) });

export const takenBack = ({ entries }) => last(entries)?.type === "undo";

function whatWasUndone(sheet) {
  const entry = sheet.entries[last(sheet.undone) - 1];
  if (entry.type === "amend") {
    return `${titleOf(sheet, sheet.entries[entry.target - 1])} is as it was before: its correction was undone.`;
  }
  const title = titleOf(sheet, entry);
  const wasReplacement = games[sheet.game].replaces?.(sheet, entry);
  return wasReplacement ? `${title} is as it was before: its replacement was undone.` : `${title} was undone.`;
}

// Says what the last entry did, as `latest` in companion/rules/story.py does.
export function latest(sheet) {
  if (sheet.entries.length === inheritedIn(sheet)) return sheet.from?.told ?? "";
  if (takenBack(sheet)) return whatWasUndone(sheet);
  const entry = last(sheet.entries);
  if (entry.type !== "amend" && mainMove(entry)) return describe(sheet, last(partsOf(entry)));
  const recorded = `${titleOf(sheet, entry)} was recorded.`;
  const endedIt = entry.type === "amend" && sheet.ending && !beforeLastEntry(sheet).ending;
  return endedIt ? `${recorded} With it, the game ended with round ${sheet.rounds.length}.` : recorded;
}

export function gameView(sheet) {
  return {
    title: sheet.title,
    date: writtenDate(sheet.created),
    names: namesOf(sheet),
    colours: sheet.players.map(({ colour }) => colour),
    attendance: sheet.players.map((_, seat) => attendanceOf(sheet, seat)),
    order: sheet.order,
    leavers: Object.keys(sheet.left).map(Number),
    round: sheet.rounds.length,
    first: sheet.ending ? null : last(sheet.rounds).first,
    over: Boolean(sheet.ending),
    latest: latest(sheet),
    taken_back: takenBack(sheet),
    can_undo: sheet.undoable,
  };
}

// Describes a sheet for a list of games.
export function summaryOf(sheet) {
  const game = games[sheet.game];
  const { seats, totals, verdict, undecided } = game.standings(sheet);
  const unfinished = sheet.ending ? "Waiting for the final count" : `Round ${sheet.rounds.length}`;
  return {
    emblem: game.emblem,
    title: sheet.title,
    names: seats.map((seat) => sheet.players[seat].name),
    date: writtenDate(sheet.created, true),
    status: verdict ? `${verdict} with ${Math.max(...totals)}` : undecided || unfinished,
    from_table: Boolean(sheet.from),
    in_play: Boolean(sheet.from || !verdict),
  };
}

// Describes a sheet that cannot be read, from all that its id says: the game, and the time in milliseconds.
export function unreadableSummaryOf({ id }) {
  const [game, time] = id.split("-");
  const begun = new Date(Number(time));
  return {
    emblem: "f-plain",
    title: games[game]?.title ?? "A game",
    names: [],
    date: begun > 0 ? writtenDate(begun.toISOString(), true) : "",
    unreadable: true,
  };
}

// Returns the `screen` of a printout. As at a table, a round in play is not offered until something is recorded in it.
export function printScreen(sheet, query) {
  const asked = Number(query.round);
  const isOpen = !sheet.ending && !games[sheet.game].isRecorded(sheet, sheet.rounds.length);
  return {
    only: sheet.rounds[asked - 1] ? asked : null,
    played: Math.max(sheet.rounds.length - isOpen, 1),
    full: query.full === "1",
    log: [],
  };
}
