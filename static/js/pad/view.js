// The part of a view that every game has, built from a sheet. companion/web/table/view.py builds the same for a table.

import { capitalised } from "../support/words.js";
import { last } from "./log.js";
import { attendanceOf, games } from "./replay.js";
import { namesOf } from "./sheet.js";
import { changedEnding, latest, notesOn, takenBack, toldLines } from "./story.js";

const MOST_PAGES = 100;
const DATE_ALONE = "2026-03-14".length;

// As `played` in companion/formats/dates.py: a time is shown as written, unless Z says that its zone is not known.
function writtenDate(created, withTime = false) {
  const [, day, time = "12:00"] = created.match(/^(\d{4}-\d\d-\d\d)(?:.(\d\d:\d\d))?/) ?? [];
  if (!day) return "";
  const moment = new Date(`${day}T${time}${created.endsWith("Z") ? "Z" : ""}`);
  const date = moment.toLocaleDateString("en-GB", { day: "numeric", month: "long", year: "numeric" });
  return withTime && created.length > DATE_ALONE ? `${date}, ${moment.toTimeString().slice(0, 5)}` : date;
}

export function gameView(sheet) {
  return {
    title: sheet.title,
    date: writtenDate(sheet.date),
    names: namesOf(sheet),
    colours: sheet.players.map(({ colour }) => colour),
    attendance: sheet.players.map((_, seat) => capitalised(attendanceOf(sheet, seat))),
    order: sheet.order,
    leavers: sheet.leavers,
    round: sheet.round,
    first: sheet.ending ? null : last(sheet.rounds).first,
    over: Boolean(sheet.ending),
    latest: latest(sheet),
    taken_back: takenBack(sheet),
    can_undo: sheet.undoable,
    can_redo: sheet.undone.length > 0,
  };
}

// Describes a sheet for a list of games.
export function summaryOf(sheet) {
  const game = games[sheet.game];
  const { seats, totals, verdict, undecided } = game.standings(sheet);
  const unfinished = sheet.ending ? "Waiting for the final count" : `Round ${sheet.round}`;
  return {
    emblem: game.emblem,
    title: sheet.title,
    names: seats.map((seat) => sheet.players[seat].name),
    date: writtenDate(sheet.date, true),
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

const setupChanged = ({ entries, standing }) => standing.some((number) => entries[number - 1].type === "setup");

function groupedByRound(lines) {
  const numbers = [...new Set(lines.map(({ round }) => round))];
  return numbers.map((number) => lines.filter(({ round }) => round === number));
}

// Returns the rounds that get a page of their own. There are none in a printout of the whole game.
function roundsAsked({ played, round }, asked) {
  if (asked === "all" && played <= MOST_PAGES) return Array.from({ length: played }, (_, at) => at + 1);
  const only = Number(asked);
  return Number.isInteger(only) && only >= 1 && only <= Math.max(round, played) ? [only] : [];
}

// Returns the `screen` of a printout. As at a table, a round in play is not offered until something is recorded in it.
export function printScreen(sheet, query) {
  const { played } = sheet;
  const everyMove = query.moves === "1";
  const lines = everyMove ? toldLines(sheet).map(({ told }) => told) : [];
  const common = {
    played,
    full: query.full === "1",
    every_move: everyMove,
    notes: everyMove ? notesOn(sheet) : [],
    setup_changed: setupChanged(sheet),
  };

  function pageOf(only) {
    const printed = lines.filter(({ round }) => (only ? round === only : round <= played));
    return { ...common, only, log: groupedByRound(printed) };
  }

  const alone = roundsAsked(sheet, query.round);
  const pages = alone.length ? alone.map(pageOf) : [pageOf(null)];
  const offered = played > 1 && played <= MOST_PAGES;
  return { ...pages[0], pages, every_round: query.round === "all" && alone.length > 0, offers_every_round: offered };
}

// As `log_screen` in companion/web/table/corrections.py. `addressOf` gives the address that changes a line, or null.
export function logScreen(sheet, addressOf) {
  const lines = toldLines(sheet).map((line) => ({ ...line.told, address: addressOf(line) }));
  return {
    rounds: groupedByRound(lines).reverse(),
    changed_ending: Boolean(changedEnding(sheet)),
    setup_changed: setupChanged(sheet),
  };
}

// Describes a form's fields from their values, as `form_view` in companion/web/support/forms.py does.
export const formView = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { id: name, name, data: value, value }]));
