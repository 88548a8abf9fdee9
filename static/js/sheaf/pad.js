// Chooses Sheaf's screen on the score pad, as companion/web/sheaf/table.py does at a table.

import "../support/capable.js";
import "./templates.js";
import { address } from "../pad/addresses.js";
import { last } from "../pad/log.js";
import { pads } from "../pad/pad.js";
import { flagCount } from "../pad/story.js";
import { printScreen } from "../pad/view.js";
import { mayEnter, maySitOut } from "./entries.js";
import { ids } from "./hand.js";
import { countsIn, explainedHand, flowerOf, refusal } from "./sheaf.js";
import { handOf, missing } from "./sheet.js";
import { printView, tableView } from "./view.js";

function page(sheet, query) {
  if (query.view === "print") {
    const screen = printScreen(sheet, query);
    return { template: "sheaf/shared/print.html", view: printView(sheet, screen), screen };
  }
  const view = tableView(sheet);
  const stillToCome = sheet.ending ? [] : missing(last(sheet.rounds));
  const cell = query.view === "cell" && cellScreen(sheet, Number(query.deal), Number(query.seat));
  if (cell) {
    const links = { back: address(sheet, stillToCome.length ? { view: "standings" } : {}) };
    return { template: "sheaf/shared/cell.html", view, screen: cell, links };
  }
  let screen = askedHandScreen(sheet, query);
  if (!screen && stillToCome.length && (query.view ?? "hand") === "hand") {
    screen = handScreen(sheet, sheet.rounds.length, stillToCome[0], {});
  }
  if (screen) return { template: "sheaf/shared/hand.html", view, screen };
  return { template: "sheaf/shared/standings.html", view, screen: { flags: flagCount(sheet) } };
}

// Returns null if that hand has been undone since.
function cellScreen(sheet, number, seat) {
  const round = sheet.rounds[number - 1];
  const hand = round && handOf(round, seat);
  return hand ? { seat, round: number, hand: explainedHand(sheet.scoring, hand.cards, sheet.rulings) } : null;
}

// An address for picking cards gives null once the game has moved on, unless it is for a correction.
function askedHandScreen(sheet, query) {
  const number = Number(query.round ?? sheet.rounds.length);
  const seat = Number(query.player);
  const round = sheet.rounds[number - 1];
  const isInPlay = number === sheet.rounds.length && !sheet.ending;
  const isOpen = round && sheet.players[seat] && mayEnter(sheet, round) && (isInPlay || query.correct);
  return isOpen ? handScreen(sheet, number, seat, query) : null;
}

// Returns the cards that an address brings, if they make a hand or part of one.
function cardsIn(deck, text = "") {
  const cards = ids(text).filter((id) => flowerOf(deck, id));
  return cards.length && !refusal(deck, countsIn(deck, cards)) ? cards : null;
}

// As `hand_screen` in companion/web/sheaf/table.py.
function handScreen(sheet, number, seat, query) {
  const round = sheet.rounds[number - 1];
  const picked = cardsIn(sheet.scoring, query.hand);
  const hand = explainedHand(sheet.scoring, picked ?? handOf(round, seat)?.cards ?? [], sheet.rulings);
  return {
    seat,
    round: number,
    picker: { hand, message: "", gathered: hand.complete && !query.change, typed: { value: "" } },
    picking: Boolean(picked),
    correcting: Boolean(query.correct),
    waiting: null,
    following: query.correct ? null : (missing(round).find((other) => other !== seat) ?? null),
    may_sit_out: maySitOut(round, seat),
    scoring: sheet.scoring,
  };
}

// The cards on the table's screen stay picked, unless they were saved and so are on the sheet.
function queryAtHandover(sheet) {
  const save = document.getElementById("save");
  if (!save) return {};
  const player = save.player.value;
  const hand = save.hand.value;
  const round = new URL(save.action).searchParams.get("round");
  const entered = sheet.rounds[round - 1] && handOf(sheet.rounds[round - 1], Number(player));
  return sheet.undoable && String(entered?.cards ?? "") === hand ? {} : { player, round, hand };
}

pads.sheaf = {
  page,
  menu: () => ({ Standings: { view: "standings" } }),
  correcting: (sheet, { told: { round, seat, struck } }) =>
    seat !== null && !struck && mayEnter(sheet, sheet.rounds[round - 1]) && { player: seat, round, correct: 1 },
  after: (_sheet, fields) => (fields.correct ? { view: "standings" } : {}),
  query: queryAtHandover,
};
