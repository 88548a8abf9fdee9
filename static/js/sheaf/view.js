// Sheaf's views, built from a sheet.
// companion/web/sheaf/view.py builds the same for a table, and a test compares the two.

import { last } from "../pad/log.js";
import { notesOn } from "../pad/story.js";
import { gameView } from "../pad/view.js";
import { counted, listed, places, ranked } from "../support/words.js";
import { mayEnter } from "./entries.js";
import { countsIn, deckView, handSummary, rulingsNamed, scoringRows } from "./sheaf.js";
import { handOf, missing, sitOutOf, standings } from "./sheet.js";

// Returns every round's hands, and the standings. `notes` are the corrections and flags on those hands.
export function tableView(sheet) {
  const { scoring: deck, rulings: reading } = sheet;
  const standing = standings(sheet);
  const notes = notesOn(sheet).filter(({ seat }) => seat !== null);
  const seats = [...sheet.players.keys()];

  function roundView(round, at) {
    const summary = (hand) => (hand ? handSummary(deck, hand.cards, reading) : null);
    const noted = (test) =>
      seats.filter((seat) => notes.some((note) => note.round === at + 1 && note.seat === seat && test(note)));
    return {
      number: at + 1,
      order: round.order.filter((seat) => standing.seats.includes(seat)),
      editable: mayEnter(sheet, round) ? seats : [],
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
    missing: sheet.ending ? [] : missing(last(sheet.rounds)),
    totals: standing.totals,
    places: standing.places,
    ranking: ranked(standing),
    verdict: standing.verdict,
    best_hands: seats.map((seat) => handsOf(seat).sort((a, b) => b.total - a.total)[0] ?? null),
  };
}

// Adds the breakdowns of the rounds that are `printed` in full: those that stand alone, or all if `full`.
export function printView(sheet, { only, pages, played, full }) {
  const { scoring: deck, rulings: reading } = sheet;
  const numbers = only ? pages.map((page) => page.only) : Array.from({ length: played }, (_, at) => at + 1);
  const standsAlone = Boolean(only) || numbers.length === 1;
  const hands = numbers.flatMap((number) => sheet.rounds[number - 1].moves).map(({ cards }) => countsIn(deck, cards));

  function printedRound(number) {
    const round = sheet.rounds[number - 1];
    const rowsOf = (hand) => (hand ? scoringRows(deck, countsIn(deck, hand.cards), reading) : []);
    const players = rankedOver(sheet, [round]).map((each) => ({ ...each, rows: rowsOf(handOf(round, each.seat)) }));
    if (!standsAlone) return { number, players };
    const running = rankedOver(sheet, sheet.rounds.slice(0, number));
    return { number, players, running, verdict: roundVerdict(sheet, number) };
  }

  return {
    ...tableView(sheet),
    has_breakdowns: sheet.rounds.length > 1,
    printed: standsAlone || full ? numbers.map(printedRound) : [],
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
