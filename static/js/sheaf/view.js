// Sheaf's views, built from a sheet.
// companion/web/sheaf/view.py builds the same for a table, and a test compares the two.

import { logLines, same } from "../pad/amending.js";
import { last } from "../pad/log.js";
import { describe, gameView } from "../pad/view.js";
import { counted, listed, places, ranked } from "../support/words.js";
import { countsIn, deckView, handSummary, rulingsNamed, score } from "./sheaf.js";
import { handOf, mayEnter, missing, sitOutOf, standings, tooManyCopies } from "./sheet.js";

// Returns every round's hands, and the standings. `notes` are the corrections and flags on those hands.
export function tableView(sheet) {
  const { scoring: deck, rulings: reading } = sheet;
  const standing = standings(sheet);
  const notes = notesOn(sheet);
  const seats = [...sheet.players.keys()];

  function roundView(round, at) {
    const summary = (hand) => (hand ? handSummary(deck, hand.cards, reading) : null);
    const noted = (test) =>
      seats.filter((seat) => notes.some((note) => note.round === at + 1 && note.seat === seat && test(note)));
    return {
      number: at + 1,
      order: round.order.filter((seat) => standing.seats.includes(seat)),
      editable: seats.filter((seat) => mayEnter(sheet, round, seat)),
      hands: seats.map((seat) => summary(handOf(round, seat))),
      sat_out: seats.filter((seat) => sitOutOf(round, seat)),
      corrected: noted(({ correction }) => correction),
      flagged: noted(({ flags }) => flags.length),
    };
  }

  const rounds = sheet.rounds.map(roundView);
  const handsOf = (seat) => rounds.map(({ hands }) => hands[seat]).filter(Boolean);
  return {
    ...gameView(sheet),
    deck: deckView(deck),
    reading: { partial: reading.partial, repeat: reading.repeat },
    house_rules: rulingsNamed(deck, [], reading),
    rounds,
    notes,
    missing: missing(last(sheet.rounds)),
    totals: standing.totals,
    places: standing.places,
    ranking: ranked(standing),
    verdict: standing.verdict,
    best_hands: seats.map((seat) => handsOf(seat).sort((a, b) => b.total - a.total)[0] ?? null),
  };
}

function correctionOf(sheet, { first, move, putIn }) {
  if (!move) return putIn ? "Put in later, then struck out." : "Struck out.";
  if (putIn) return "Put in later.";
  return same(first, move) ? "" : `Corrected from: ${describe(sheet, first)}`;
}

// Lists the hands and sit-outs that were corrected or broke a rule, as `by_round` in companion/rules/story.py tells
// them.
// A hand is flagged if it took a flower over the deck's copies when it was entered, and the round still has too many.
function notesOn(sheet) {
  const notes = [];
  // These are the current round's standing notes, by seat, each with its move.
  let entered = new Map();
  let number = 1;
  for (const line of logLines(sheet)) {
    const move = line.move ?? line.first;
    if (line.move?.type === "end-round") {
      entered = new Map();
      number = Math.min(number + 1, sheet.rounds.length);
    }
    if (!("player" in move)) continue;
    const correction = correctionOf(sheet, line);
    const note = {
      round: number,
      seat: move.player,
      text: describe(sheet, move),
      struck: !line.move,
      correction,
      flags: [],
    };
    notes.push(note);
    if (!line.move) continue;
    const earlier = entered.get(move.player)?.note;
    if (earlier) {
      const correction = `${earlier.correction} Replaced later in the round.`.trimStart();
      Object.assign(earlier, { correction, struck: true, flags: [] });
    }
    entered.set(move.player, { note, move });
    const handsSoFar = [...entered.values()].map((each) => each.move).filter(({ cards }) => cards);
    const objection = move.cards && tooManyCopies(sheet, handsSoFar, move);
    if (objection && tooManyCopies(sheet, sheet.rounds[number - 1].moves, move)) note.flags.push(objection);
  }
  return notes.filter(({ correction, flags }) => correction || flags.length);
}

// Adds the breakdowns of the rounds that are `printed` in full: one that stands alone, or all if `full`.
export function printView(sheet, { only, played, full }) {
  const { scoring: deck, rulings: reading } = sheet;
  const numbers = only ? [only] : Array.from({ length: played }, (_, at) => at + 1);
  const alone = numbers.length === 1 ? numbers[0] : null;
  const hands = numbers.flatMap((number) => sheet.rounds[number - 1].moves).map(({ cards }) => countsIn(deck, cards));

  function printedRound(number) {
    const round = sheet.rounds[number - 1];
    const rowsOf = (hand) => (hand ? score(deck, countsIn(deck, hand.cards), reading).rows : []);
    const players = rankedOver(sheet, [round]).map((each) => ({ ...each, rows: rowsOf(handOf(round, each.seat)) }));
    return { number, players };
  }

  return {
    ...tableView(sheet),
    has_breakdowns: sheet.rounds.length > 1,
    printed: alone || full ? numbers.map(printedRound) : [],
    running: alone ? rankedOver(sheet, sheet.rounds.slice(0, alone)) : [],
    round_verdict: alone ? roundVerdict(sheet, alone) : "",
    rulings: rulingsNamed(deck, hands, reading),
  };
}

// Ranks those who took part in any of these rounds by their points in them.
function rankedOver(sheet, rounds) {
  const { seats: everyone, totals } = standings(sheet, rounds);
  const seats = everyone.filter((seat) => rounds.some((round) => round.order.includes(seat) || handOf(round, seat)));
  const placed = places(seats.map((seat) => [totals[seat]]));
  return seats.map((seat, at) => ({ place: placed[at], seat, points: totals[seat] })).sort((a, b) => a.place - b.place);
}

function roundVerdict(sheet, number) {
  const round = sheet.rounds[number - 1];
  const isInPlay = !sheet.ending && number === sheet.rounds.length;
  if (isInPlay && missing(round).length) return `Round ${number} has hands still to come`;
  if (!round.moves.length) return `No hand was entered in round ${number}`;
  const winners = rankedOver(sheet, [round]).filter(({ place }) => place === 1);
  const names = listed(winners.map(({ seat }) => sheet.players[seat].name));
  const points = counted(winners[0].points, "point");
  if (sheet.ending && sheet.rounds.length === 1) return `${standings(sheet).verdict} with ${points}!`;
  return `${names} ${winners.length === 1 ? "wins" : "share"} round ${number} with ${points}!`;
}
