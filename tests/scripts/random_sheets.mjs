// Taps at random on the score pad, from blank sheets or a table's, and prints what each shows and exports.
// Sheets that are given as `stored`, which are of version 1, or `untouched`, are not tapped on.

import { answer, chanceFrom } from "./harness.mjs";
import "../../static/js/fleur/entries.js";
import "../../static/js/sheaf/entries.js";
import * as fleur from "../../static/js/fleur/view.js";
import * as sheaf from "../../static/js/sheaf/view.js";
import { logScreen, printScreen } from "../../static/js/pad/view.js";
import { sheetFromVersion1 } from "../../static/js/pad/migration.js";
import { games, replay } from "../../static/js/pad/replay.js";
import { setupValues } from "../../static/js/pad/players.js";
import { Refusal } from "../../static/js/pad/refusal.js";
import { seatsScreen } from "../../static/js/pad/seats.js";
import { newSheet, forTheServer, gameFile } from "../../static/js/pad/sheet.js";
import { toldLines } from "../../static/js/pad/story.js";
import { fromTable, tapped } from "../../static/js/pad/taps.js";
import { KINDS } from "../../static/js/fleur/corrections.js";

const { below, one } = chanceFrom(24);
const FACES = ["friendship:1", "friendship:2", "coins:2", "coins:3", "cards:2", "cards:3"];

const anySeat = (sheet) => below(sheet.players.length);
const characterOf = (sheet, seat) =>
  sheet.mode === "track"
    ? { [`likes_${seat}`]: one(Object.keys(sheet.scoring.likes)), [`colour_${seat}`]: one(sheet.colours) }
    : {};

function setupTap(sheet) {
  const seat = anySeat(sheet);
  const changes = [
    { [`name_${seat}`]: one([`Renamed ${below(99)}`, ""]) },
    characterOf(sheet, seat),
    { first: below(sheet.setup.players.length) },
    { played: `2026-0${1 + below(9)}-14` },
    sheet.mode ? {} : { repeat: one(["once", "sets"]) },
  ];
  return { do: "set-up", force: "1", ...setupValues(sheet), ...one(changes), ...one(changes) };
}

function seatsTap(sheet) {
  const newcomer = { name_0: `Guest ${below(99)}`, after: one(sheet.order), ...characterOf(sheet, 0) };
  const button = one([
    "newcomer",
    ...["leave", "leave", "return", "return", "up"].map((what) => `${what}:${anySeat(sheet)}`),
  ]);
  return { do: button, ...newcomer, force: "1", instead: one(["", "1"]) };
}

function fleurCorrection(sheet) {
  const kind = one(Object.keys(KINDS));
  return {
    do: one(["correction", "correction", "correction", "strike", "restore"]),
    line: one(toldLines(sheet))?.id,
    place: one(["here", "here", "before", "after"]),
    kind,
    player: anySeat(sheet),
    detail: below(KINDS[kind].additions.length),
    force: "1",
  };
}

// Redo follows Undo often enough to be seen.
function anyTap(sheet) {
  if (sheet.undone.length && !below(3)) return { do: "redo" };
  const mending = {
    0: setupTap,
    1: seatsTap,
    2: seatsTap,
    3: sheet.game === "fleur" && fleurCorrection,
    4: sheet.game === "fleur" && fleurCorrection,
  };
  return (mending[below(20)] || { sheaf: sheafTap, fleur: fleurTap }[sheet.game])(sheet);
}

// A few flowers make for ties, and for more copies than the deck has.
function sheafTap(sheet) {
  const flowers = one([sheet.scoring.flowers, sheet.scoring.flowers.slice(2, 5)]);
  const round = below(4) ? sheet.rounds.length : 1 + below(sheet.rounds.length);
  const cell = { round, player: below(5) ? one(sheet.order) : anySeat(sheet), force: "1", instead: one(["", "1"]) };
  const hand = { do: "hand", ...cell, hand: Array.from({ length: 7 }, () => one(flowers).id).join() };
  const playing = sheet.ending
    ? []
    : [{ do: "end-round", force: one(["", "1"]) }, ...(below(6) ? [] : [{ do: "finish", force: "1" }])];
  return one([...Array(8).fill(hand), { do: "sit-out", ...cell }, { do: "undo" }, ...playing]);
}

function fleurCount(sheet) {
  const most = one([1, 3, 8]);
  const figures = sheet.players.flatMap((_, seat) => [
    [`friendship_${seat}`, below(4) ? "" : String(one([0, 9, 10, 11]))],
    ...["coins", "cards", "matching"].map((tally) => [`${tally}_${seat}`, below(5) ? String(below(most + 1)) : ""]),
    [`friends_${seat}`, String(below(3))],
  ]);
  const count = { do: "count", force: "1", ...Object.fromEntries(figures) };
  // As on the screen, Garden Friends are given only in a tie.
  const { seats, totals } = games.fleur.standings(tapped(sheet, count));
  for (const seat of seats)
    if (seats.filter((other) => totals[other] === totals[seat]).length < 2) delete count[`friends_${seat}`];
  return count;
}

function fleurTap(sheet) {
  if (sheet.ending || sheet.mode === "score" || !below(40)) return below(3) ? fleurCount(sheet) : { do: "undo" };
  const adding = [`${one(FACES)}:event`, `friendship:${1 + below(one([3, 9]))}:friend`, `friendship:${one([1, -1])}`];
  const buttons = [...[...adding, ...adding].map((what) => `add:${one(sheet.order)}:${what}`), "end-round", "undo"];
  return { do: one(buttons), force: one(["", "1"]) };
}

function playedOn(sheet) {
  for (let taps = below(60); taps > 0; taps--) {
    try {
      sheet = tapped(sheet, anyTap(sheet));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  // What is exported has been through the browser's storage.
  return replay(JSON.parse(JSON.stringify(sheet)));
}

function blank(heading) {
  const likes = () => (heading.setup.mode === "track" ? one(Object.keys(heading.rulebook.scoring.likes)) : undefined);
  const players = Array.from({ length: 2 + below(heading.rulebook.most - 1) }, (_, seat) => ({
    name: `Player ${seat}`,
    likes: likes(),
  }));
  return newSheet(heading, players, below(players.length));
}

// The printout is of the whole game, of every round, or of one that is chosen by chance.
function viewsOf(sheet) {
  const printout = printScreen(sheet, {
    round: one(["all", below(sheet.rounds.length + 1), 0]),
    full: one(["0", "1"]),
    moves: "1",
  });
  const screens = { printout, log: logScreen(sheet, () => null), seating: seatsScreen(sheet) };
  if (sheet.game === "sheaf") return { ...screens, view: sheaf.printView(sheet, printout) };
  const inPlay = !sheet.ending && sheet.mode !== "score";
  const addressOf = ({ line, round, place }) => [line, round, place ?? null];
  const board = inPlay ? fleur.boardScreen(sheet, { round: 1 + below(sheet.round), addressOf }) : null;
  return { ...screens, view: fleur.printView(sheet), board };
}

// A request holds the whole deck, so thousands of sheets go without.
function shown(sheet, withRequest) {
  const { deck, ...file } = gameFile(sheet);
  const { first } = sheet.rounds[sheet.rounds.length - 1];
  return {
    file,
    deck: deck?.name,
    first,
    round: sheet.round,
    ending: sheet.ending,
    toSave: withRequest && forTheServer(sheet),
    ...games[sheet.game].standings(sheet),
    ...viewsOf(sheet),
  };
}

answer(({ headings, times, tables, stored, untouched, kinds }) => {
  if (kinds) return KINDS;
  if (stored) return stored.map(sheetFromVersion1).map((sheet) => shown(replay(sheet), true));
  const handedOver = (table) => fromTable(table);
  return (tables?.map(handedOver) ?? Array.from({ length: times }, () => blank(one(headings))))
    .map((sheet) => (untouched ? sheet : playedOn(sheet)))
    .map((sheet) => shown(sheet, Boolean(tables)));
});
