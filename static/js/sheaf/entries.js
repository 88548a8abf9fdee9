// Turns a tap on a Sheaf sheet into its entry, as companion/web/sheaf/forms.py and rules/sheaf/correcting.py do.

import { amendment, replacing } from "../pad/amending.js";
import { asOne, last } from "../pad/log.js";
import { askUnlessForced, Refusal } from "../pad/refusal.js";
import { games, inheritedIn } from "../pad/replay.js";
import { backInPlace } from "../pad/seats.js";
import { countsIn, refusal, sum } from "./sheaf.js";
import { awayFrom, enteredFor, FEWEST, handOf, missing, namesAt, playing, tooManyCopies } from "./sheet.js";

const isOwn = (sheet, step) => step.number > inheritedIn(sheet);

// A round that its table had closed can only be read.
export const mayEnter = (sheet, { closing }) => !closing || isOwn(sheet, closing);
export const maySitOut = (round, seat) => playing(round).includes(seat) && playing(round).length > FEWEST;

// Returns the entry that puts a move in that round.
// In an earlier round, or for someone who has left, it replaces what they have or goes in while they were seated.
function entering(sheet, round, move) {
  const ending = round.closing?.move.type === "end-round" && round.closing;
  if (!ending && sheet.order.includes(move.player)) return move;
  const entered = enteredFor(round, move.player)?.step;
  if (move.cards && entered && isOwn(sheet, entered)) return replacing(sheet, entered, move);
  if (!round.order.includes(move.player) && !entered) {
    const number = sheet.rounds.indexOf(round) + 1;
    const isSeated = ({ after, move: { type } }) =>
      after.round === number && after.order.includes(move.player) && type !== "seats";
    const step = last(sheet.steps.filter((each) => isOwn(sheet, each) && isSeated(each)));
    if (step) return replacing(sheet, step, step.move, move);
  }
  if (!ending) return move;
  const others = (moves) => moves.slice(0, -1).filter(({ player }) => player !== move.player);
  return amendment(sheet, ending.number, (moves) => [...others(moves), move, last(moves)]);
}

function handEntry(sheet, round, hand, fields) {
  const deck = sheet.scoring;
  const counts = countsIn(deck, hand.cards);
  const problem =
    refusal(deck, counts) ||
    (sum(counts) < deck.handSize && `A hand needs all ${deck.handSize} cards; pick the rest first.`);
  if (problem) throw new Refusal(problem);
  const entered = handOf(round, hand.player);
  if (String(entered?.cards) === String(hand.cards)) return null;

  const mayReturn = hand.player in sheet.leftIn && !entered && !round.closing && sheet.order.length < sheet.most;
  if (mayReturn && !fields.force && !fields.instead) {
    const { name } = sheet.players[hand.player];
    throw new Refusal(awayFrom(sheet, sheet, hand.player), "Only this hand", `${name} returns`);
  }
  askUnlessForced(fields, [tooManyCopies(sheet, round.moves, hand)].filter(Boolean));
  return mayReturn && fields.instead ? [backInPlace(sheet, hand.player), hand] : entering(sheet, round, hand);
}

// Whoever has no hand as a round closes sits it out, if that leaves enough players at the table.
function closingEntry(sheet, type, force) {
  const round = last(sheet.rounds);
  const absent = missing(round);
  if (round.moves.length < FEWEST) {
    throw new Refusal(`At least two play each round, so round ${sheet.round} needs more hands.`);
  }
  const sittingOut = playing(round, absent).length < FEWEST ? [] : absent;
  if (absent.length && !force) {
    const question = `No hand is entered for ${namesAt(sheet, absent)}.`;
    throw new Refusal(question, sittingOut.length ? "Sit them out" : "Record anyway");
  }
  return asOne([...sittingOut.map((player) => ({ type: "sit-out", player })), { type }]);
}

// Finish, in a round that has only just been opened, takes the place of the end of the round before.
function finishEntry(sheet, force) {
  const [before, round] = [sheet.rounds[sheet.rounds.length - 2], last(sheet.rounds)];
  if (!before || round.moves.length) return closingEntry(sheet, "finish", force);
  const mayAmend = before.closing === last(sheet.steps) && sheet.entries[before.closing.number - 1].key;
  return mayAmend ? replacing(sheet, before.closing, { type: "finish" }) : { type: "finish" };
}

// Returns the entry for a tap, if there is one. A table may hand over a turn, which the pad cannot hold.
function entryFor(sheet, fields) {
  const { do: type, force } = fields;
  if (type === "end-round") return !sheet.ending && closingEntry(sheet, type, force);
  if (type === "finish") return !sheet.ending && finishEntry(sheet, force);
  const [round, player] = [sheet.rounds[(fields.round ?? sheet.round) - 1], Number(fields.player)];
  if (!round || !sheet.players[player] || !mayEnter(sheet, round)) return null;
  if (type === "hand") return handEntry(sheet, round, { type, player, cards: fields.hand.split(",") }, fields);
  return type === "sit-out" && maySitOut(round, player) && entering(sheet, round, { type, player });
}

Object.assign(games.sheaf, {
  entryFor,
  roundComplete: (sheet) => (missing(last(sheet.rounds)).length ? "" : `Every hand of round ${sheet.round} is in.`),
});
