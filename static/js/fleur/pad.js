// Chooses La Petite Fleur's screen on the score pad, as companion/web/fleur/table.py does at a table.

import "../support/capable.js";
import "./entries.js";
import "./questions.js";
import "./result.js";
import "./steps.js";
import "./templates.js";
import { address } from "../pad/addresses.js";
import { offerSecondReleasesFigures } from "../pad/migration.js";
import { pads } from "../pad/pad.js";
import { absenceOf } from "../pad/replay.js";
import { isUntouched, namesOf } from "../pad/sheet.js";
import { beforeLastEntry, takenBack } from "../pad/story.js";
import { printScreen } from "../pad/view.js";
import { capitalised } from "../support/words.js";
import { correctionScreen, mayChange } from "./corrections.js";
import { recordedFriends, standings, track } from "./sheet.js";
import { boardScreen, printView, standingsView, tableView } from "./view.js";

const TALLIES = ["friendship", "coins", "cards", "matching", "friends"];

// A correction leads back to the round that it was reached from, or else to the log.
const queryBeforeCorrection = ({ round }) => (round ? { round } : { view: "log" });

function page(sheet, query) {
  if (query.view === "print") {
    return { template: "fleur/shared/print.html", view: printView(sheet), screen: printScreen(sheet, query) };
  }
  if (query.view === "rematch" && sheet.count) {
    return { template: "fleur/shared/characters.html", screen: charactersScreen(sheet) };
  }
  const correction = query.view === "amend" && correctionScreen(sheet, query);
  if (correction) {
    const { line, round } = query;
    const amend = address(sheet, { view: "amend", line, ...(round && { round }) });
    const links = { amend, back: address(sheet, queryBeforeCorrection(query)) };
    return { template: "table/shared/amend.html", view: tableView(sheet), screen: correction, links };
  }
  const links = { count: address(sheet, { view: "count" }) };
  if (query.view !== "count" && standings(sheet).verdict) {
    return { template: "fleur/shared/result.html", view: standingsView(sheet), links };
  }
  if (query.view === "count" || sheet.ending || sheet.mode === "score") {
    return { template: "fleur/shared/count.html", view: tableView(sheet), screen: countScreen(sheet, query), links };
  }
  const thrown = query.rolled === String(sheet.entries.length) && !takenBack(sheet);
  const screen = boardScreen(sheet, { thrown, round: Number(query.round), addressOf: (own) => address(sheet, own) });
  return { template: "fleur/shared/quick.html", view: tableView(sheet), screen };
}

// Returns the figure to show in the count, or undefined for a blank. A count comes back after its Undo.
function figuresToOffer(sheet) {
  const friendship = track(sheet);
  const counted = sheet.count ?? (takenBack(sheet) ? beforeLastEntry(sheet).count : null);
  const padIsUnused = !sheet.undoable || isUntouched(sheet);
  return (tally, seat) => {
    // What a table had counted holds only until the pad is played on, or for someone who has left.
    const tableStillHolds = padIsUnused || (sheet.leavers.includes(seat) && !sheet.count);
    const fromTable = tableStillHolds ? sheet.from?.offered?.[`${tally}_${seat}`] : undefined;
    const tracked = tally === "friendship" && sheet.mode !== "score" ? friendship[seat] : undefined;
    const isUncounted = tally === "matching" && sheet.count && !sheet.symbolsCounted.has(seat);
    return fromTable ?? (counted && !isUncounted ? counted[seat][tally] : tracked);
  };
}

// As `count_screen` in companion/web/fleur/final_count.py. questions.js shows the Garden Friends once they matter.
function countScreen(sheet, query) {
  const figureOf = figuresToOffer(sheet);
  const friendship = track(sheet);
  const recorded = recordedFriends(sheet);
  const { leavers } = sheet;

  const row = (tally, seat) => ({
    seat,
    name: sheet.players[seat].name,
    field: { id: `${tally}_${seat}`, value: figureOf(tally, seat) ?? "" },
    hidden: tally === "friends",
    recorded: tally === "friends" ? (recorded[seat] ?? null) : null,
    absence: capitalised(absenceOf(sheet, seat)),
    held: tally === "friendship" && leavers.includes(seat) ? friendship[seat] : null,
  });

  function question(tally) {
    // A player who is away takes no part in the two majorities.
    const seats = ["coins", "cards"].includes(tally) ? sheet.order : [...sheet.order, ...leavers];
    return { tally, hidden: tally === "friends", rows: seats.map((seat) => row(tally, seat)) };
  }

  return {
    questions: TALLIES.map(question),
    unanswered: !sheet.count,
    names: namesOf(sheet),
    numbers: JSON.stringify(sheet.scoring),
    sure: "hidden",
    asked_for: query.view === "count" && Boolean(sheet.count || !sheet.ending),
    form_id: "count",
    // What was counted by hand stays true through an Undo of the round's end, but not once the track has moved.
    draft_stamp: JSON.stringify([sheet.round, friendship, sheet.count]),
    draft_key: sheet.id,
  };
}

function charactersScreen(sheet) {
  const players = sheet.order.map((seat) => sheet.players[seat]);
  return {
    names: players.map(({ name }) => name),
    colours: players.map(({ colour }) => colour),
    fields: players.map(({ likes }, seat) => ({ name: `likes_${seat}`, data: likes })),
  };
}

// "Roll for me" is a tap on one of the die's own faces, chosen by chance.
document.addEventListener("click", (event) => {
  const roll = event.target.closest(".on-pad .roll");
  if (!roll) return;
  event.preventDefault();
  const faces = roll.previousElementSibling.children;
  const face = faces[crypto.getRandomValues(new Uint32Array(1))[0] % faces.length];
  face.dataset.thrown = "";
  face.click();
  delete face.dataset.thrown;
});

for (const name of ["ready", "shown", "updated"]) document.addEventListener(name, offerSecondReleasesFigures);

const typedFigures = () => [...document.querySelectorAll("form[data-numbers] [type=number]")];

pads.fleur = {
  page,
  menu: (sheet) => (sheet.ending ? {} : { "Stop and score": { view: "count" } }),
  correcting: (sheet, line) => mayChange(sheet, line) && { view: "amend", line: line.id },
  after(sheet, fields, about) {
    if (fields.view === "amend") return queryBeforeCorrection(fields);
    return "thrown" in about ? { rolled: sheet.entries.length } : {};
  },
  // A final count that was on the table's screen goes on where it was.
  query: () => (typedFigures().length ? { view: "count" } : {}),
  offered: () => Object.fromEntries(typedFigures().map(({ name, value }) => [name, value])),
  // The rulebook deals the Characters afresh. A game that was only counted never asked for them.
  asksAtRematch: (sheet) => sheet.mode !== "score",
};
