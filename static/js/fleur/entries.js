// Turns a tap on a La Petite Fleur sheet into its entry: a gain, the end of a round, the final count or a correction.

import { FieldError, Refusal } from "../pad/refusal.js";
import { games } from "../pad/replay.js";
import { correctionEntry } from "./corrections.js";
import { amount, bounded, goalReached, onTen, seatsOf } from "./sheet.js";

const [BEGIN_ROUND, END_ROUND, FINISH] = ["begin-round", "end-round", "finish"].map((type) => ({ type }));

// Reads one seat's figures from the count.
// A blank is 0, except for Garden Friends. Leavers' Coins and cards do not count.
// Friendship is set only where it differs, so that a correction to an earlier round still carries through.
function figuresOf(sheet, seat, fields) {
  const given = (tally) => fields[`${tally}_${seat}`];
  const recounts = given("friendship") && Number(given("friendship")) !== sheet.tallies[seat].friendship;
  // A leaver's symbols may stay uncounted, unless an old figure that is not on show would then score.
  const mayHoldSymbols = sheet.from || sheet.tallies[seat].matching > 0;
  const tallies = [
    ...(recounts || (sheet.mode === "score" && !sheet.count) ? ["friendship"] : []),
    ...(sheet.order.includes(seat) ? ["coins", "cards"] : []),
    ...(given("friends") ? ["friends"] : []),
    ...(given("matching") || sheet.order.includes(seat) || mayHoldSymbols ? ["matching"] : []),
  ];
  return Object.fromEntries(tallies.map((tally) => [tally, Number(given(tally) || 0)]));
}

function askAboutLosingTen(sheet) {
  const outcomes = { track: `goes on to round ${sheet.now.round + 1}`, finish: "stays finished" };
  const nobody = `Nobody has ${sheet.scoring.goal} Friendship in this count`;
  throw new Refusal(
    `${nobody}. If that is right, the game ${outcomes[sheet.ending] ?? "stops here"}.`,
    "Record anyway",
  );
}

function askAboutMissingFriends({ players, tallies }, counts) {
  const isFriendless = ({ friends, matching }) => friends === 0 && matching > 0;
  for (const { player, set } of counts) {
    if (!isFriendless({ ...tallies[player], ...set }) || isFriendless(tallies[player])) continue;
    const has = `${players[player].name} has ${amount("matching", set.matching)} but no Garden Friends`;
    throw new Refusal(`${has}, and only Friends show symbols. Is that right?`, "Record anyway");
  }
}

// As at a table, a game that ended on a 10 goes on if the count takes that 10 back. The count finishes any other.
function countEntry(sheet, fields) {
  const counts = seatsOf(sheet)
    .map((player) => ({ type: "adjust", player, set: figuresOf(sheet, player, fields) }))
    .filter(({ set }) => Object.keys(set).length);
  const agrees = ({ player, set }) => Object.keys(set).every((tally) => set[tally] === sheet.tallies[player][tally]);
  if (sheet.count && counts.every(agrees)) return null;
  const hadTen = ({ player }) => onTen(sheet, [sheet.tallies[player].friendship]);
  const hasTen = (count) => ("friendship" in count.set ? onTen(sheet, [count.set.friendship]) : hadTen(count));
  if (goalReached(sheet) && !counts.some(hasTen) && !fields.force) askAboutLosingTen(sheet);
  if (!fields.force) askAboutMissingFriends(sheet, counts);
  // Taking back a 10 may open the next round, so it comes last.
  const losesTen = (count) => hadTen(count) && !hasTen(count);
  counts.sort((a, b) => losesTen(a) - losesTen(b));
  return {
    type: "batch",
    moves: [...(sheet.reopened ? [BEGIN_ROUND] : []), ...counts, ...(sheet.ending ? [] : [FINISH])],
  };
}

function addingEntry(sheet, [seat, tally, by, source]) {
  const move = { type: "adjust", player: Number(seat), add: { [tally]: Number(by) }, source };
  const held = sheet.tallies[seat].friendship;
  if (!source && bounded(sheet, held + (move.add.friendship ?? 0)) === held) return null;
  return sheet.reopened ? { type: "batch", moves: [BEGIN_ROUND, move] } : move;
}

// Returns the entry for a tap, or null. Of the placements that a table may hand over, only an Event has one: its gain.
function entryFor(sheet, fields) {
  const [verb, ...details] = fields.do.split(":");
  if (verb === "count" || verb === "sure") return countEntry(sheet, fields);
  if (verb === "add") return addingEntry(sheet, details);
  if (["correction", "strike", "restore"].includes(verb)) return correctionEntry(sheet, fields);
  if (sheet.ending) return null;
  if (verb === "event") return addingEntry(sheet, [fields.player, ...details[0].split("-"), "event"]);
  return verb === "end-round" ? END_ROUND : null;
}

const rollsIn = ({ steps }) => steps.filter(({ move }) => move.source === "event");

// Returns a question for each second roll in a round that a tap has made, given the sheet before and after it.
function questions(before, after) {
  const [old, rolls] = [before, after].map(rollsIn);
  const sentences = rolls.flatMap(({ round, move: { player } }) => {
    const countIn = (steps) => steps.filter((step) => step.round === round && step.move.player === player).length;
    if (countIn(rolls) <= Math.max(countIn(old), 1)) return [];
    const rolled = `${after.players[player].name} has already rolled the Event die in round ${round}`;
    return [`${rolled}. Each player rolls it once a round.`];
  });
  return [...new Set(sentences)];
}

// Reads what a seat's fields say besides its name. A game that is only counted asks for nothing more.
function playerFrom({ mode }, fields, seat) {
  if (mode === "score") return {};
  const likes = fields[`likes_${seat}`];
  if (!likes) throw new FieldError(`likes_${seat}`, "Choose the symbol on this player's Character card.");
  return { likes, colour: fields[`colour_${seat}`] };
}

Object.assign(games.fleur, { entryFor, questions, playerFrom });
