// Plays a Sheaf sheet, as companion/rules/sheaf/table.py plays a table that tracks no turns.
// A round's `moves` are its hands, and `out` its sit-outs. Each has its `player`, and its `step`.

import { last } from "../pad/log.js";
import { absenceOf, games, openNextRound, startingAt } from "../pad/replay.js";
import { namesOf } from "../pad/sheet.js";
import { listed, places, verdict } from "../support/words.js";
import { countsIn, flowerOf, handText, sum, total } from "./sheaf.js";

export const FEWEST = 2;

export const handOf = (round, seat) => round.moves.find(({ player }) => player === seat);
export const sitOutOf = (round, seat) => round.out.find(({ player }) => player === seat);
export const enteredFor = (round, seat) => handOf(round, seat) ?? sitOutOf(round, seat);
const pointsOf = (sheet, hand) => (hand ? total(sheet.scoring, countsIn(sheet.scoring, hand.cards), sheet.rulings) : 0);

// Returns the seats that play a round, if these others sit it out too.
export const playing = (round, without = []) =>
  round.order.filter((seat) => !sitOutOf(round, seat) && !without.includes(seat));

// Returns the seats whose hand is still to come, from the round's first player on.
export const missing = (round) => startingAt(round.order, round.first).filter((seat) => !enteredFor(round, seat));

export const namesAt = (sheet, seats) => listed(seats.map((seat) => sheet.players[seat].name));

// Says that a player is away from that table.
export const awayFrom = (sheet, table, seat) =>
  `${sheet.players[seat].name} ${absenceOf(table, seat) || "had not joined yet"}.`;

function enter(sheet, step) {
  const [round, { player, cards }] = [last(sheet.rounds), step.move];
  const earlier = enteredFor(round, player);
  if (earlier) earlier.step.replaced = true;
  if (!sheet.order.includes(player)) step.flags.push(awayFrom(sheet, step.before, player));
  if (!cards && playing(round, [player]).length < FEWEST) step.flags.push("At least two play each round.");
  const isAnothers = (move) => move.player !== player;
  [round.moves, round.out] = [round.moves.filter(isAnothers), round.out.filter(isAnothers)];
  const copies = cards && tooManyCopies(sheet, round.moves, step.move);
  (cards ? round.moves : round.out).push({ player, cards, step, copies });
}

function close(sheet, step) {
  const round = last(sheet.rounds);
  const absent = namesAt(sheet, missing(round));
  if (absent) step.flags.push(`No hand is entered for ${absent}; a missing hand scores 0.`);
  round.closing = step;
  sheet.ending = step.move.type === "finish" ? "finish" : null;
  if (!sheet.ending) openNextRound(sheet);
}

function play(sheet, step) {
  const { type } = step.move;
  if (type === "seats" && step.before.over) step.flags.push("The game is finished.");
  if (type === "hand" || type === "sit-out") enter(sheet, step);
  else if (type === "end-round" || type === "finish") close(sheet, step);
  else if (type !== "seats") throw new TypeError(`The pad has no move ${type}`);
}

// A hand is flagged if it took a flower over the deck's copies when it was entered, and the round still has too many.
function conclude(sheet) {
  for (const { moves } of sheet.rounds) {
    for (const hand of moves) if (hand.copies && tooManyCopies(sheet, moves, hand)) hand.step.flags.push(hand.copies);
  }
  sheet.rounds.length = sheet.round;
}

// `totals` and `places` are by seat. `seats` leaves out anyone who never played, and `verdict` waits for the end.
export function standings(sheet, rounds = sheet.rounds) {
  const totals = sheet.players.map((_, seat) => sum(rounds.map((round) => pointsOf(sheet, handOf(round, seat)))));
  const cameTooLate = (seat) =>
    sheet.ending &&
    seat in sheet.joined &&
    !sheet.rounds.slice(sheet.joined[seat] - 1).some(({ moves }) => moves.length);
  const tookPart = (seat) => sheet.moved.has(seat) || (sheet.order.includes(seat) && !cameTooLate(seat));
  const seats = [...totals.keys()].filter(tookPart);
  const placed = places(totals.map((own) => [own]));
  const winners = verdict(
    seats.map((seat) => sheet.players[seat].name),
    seats.map((seat) => placed[seat]),
  );
  return { seats, totals, places: placed, verdict: sheet.ending && winners };
}

// Returns a sentence for each flower of this hand that it and the round's other `hands` hold too often.
export function tooManyCopies(sheet, hands, hand) {
  const names = namesOf(sheet);
  const others = hands.filter(({ player }) => player !== hand.player).sort((a, b) => a.player - b.player);
  const flowers = [...new Set([...others, hand].sort((a, b) => a.player - b.player).flatMap(({ cards }) => cards))];
  const sentences = flowers.flatMap((id) => {
    const { name, copies } = flowerOf(sheet.scoring, id);
    const held = ({ cards }) => cards.filter((card) => card === id).length;
    const inAll = sum([hand, ...others].map(held));
    if (!held(hand) || inAll <= copies) return [];
    const holders = listed(others.filter(held).map((other) => `${names[other.player]} holds ${held(other)}`));
    return [
      `The deck has ${copies} ${name} cards and ${holders}, so ${names[hand.player]}'s hand would make ${inAll}.`,
    ];
  });
  return sentences.join(" ");
}

// Returns a hand or a sit-out as a sentence of a table's log.
function describe(sheet, { player, cards }) {
  const { name } = sheet.players[player];
  return cards ? `${name} held ${handText(sheet.scoring, cards)}.` : `${name} sat out the round.`;
}

games.sheaf = {
  title: "Sheaf",
  emblem: "f-poppy",
  state: ({ ending, rounds }) => ({ over: Boolean(ending), round: rounds.length }),
  play,
  conclude,
  standings,
  describe,
  titleOf: ({ players }, { player, cards }) => `${players[player].name}'s ${cards ? "hand" : "sitting out"}`,
  // Whether the entry would take the place of what its player has in the last round.
  replaces: ({ rounds }, entry) => Boolean(enteredFor(last(rounds), entry.player)),
};
