// A Sheaf score sheet. Each of a round's moves is a hand: its `player`, and the ids of its `cards`.

import { games, last, namesOf, played, Refusal, startingAt, withAnotherRound, withRound } from "../pad/sheet.js";
import { listed, places, verdict } from "../support/places.js";
import { countsIn, refusal, sum, total } from "./sheaf.js";

const FEWEST = 2;

export const handOf = (round, seat) => round.moves.find(({ player }) => player === seat);
export const pointsOf = (sheet, hand) =>
  hand ? total(sheet.scoring, countsIn(sheet.scoring, hand.cards), sheet.rulings) : 0;

// A table that holds a player's hand for a round can have it replaced, but not taken away.
const isAtTable = (hand) => Boolean(hand?.stored || hand?.replaces);
export const maySitOut = (round, seat) =>
  round.order.includes(seat) && round.order.length > FEWEST && !isAtTable(handOf(round, seat));

// The seats whose hand is still to come, from the round's first player on.
export const missing = (sheet, round) =>
  startingAt(sheet.order, round.first).filter((seat) => round.order.includes(seat) && !handOf(round, seat));

// `totals` and `places` are by seat. `seats` leaves out anyone who never played, and `verdict` waits for the end.
export function standings(sheet, rounds = played(sheet)) {
  const totals = sheet.players.map((_, seat) => sum(rounds.map((round) => pointsOf(sheet, handOf(round, seat)))));
  const seated = sheet.ending ? last(rounds).order : sheet.order;
  const tookPart = (seat) => seated.includes(seat) || seat in sheet.left || rounds.some((round) => handOf(round, seat));
  const seats = [...totals.keys()].filter(tookPart);
  const placed = places(totals.map((own) => [own]));
  const winners = verdict(
    seats.map((seat) => sheet.players[seat].name),
    seats.map((seat) => placed[seat]),
  );
  return { seats, totals, places: placed, verdict: sheet.ending && winners };
}

// A sentence for each flower of this hand that the round's hands hold too often.
export function tooManyCopies(sheet, round, hand) {
  const [names, others] = [namesOf(sheet), round.moves.filter(({ player }) => player !== hand.player)];
  const sentences = sheet.scoring.flowers.flatMap(({ id, name, copies }) => {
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

function withHand(sheet, number, hand, force) {
  const [round, deck] = [sheet.rounds[number - 1], sheet.scoring];
  const counts = countsIn(deck, hand.cards);
  const problem =
    refusal(deck, counts) ||
    (sum(counts) < deck.handSize && `A hand needs all ${deck.handSize} cards; pick the rest first.`);
  if (problem) throw new Refusal(problem);
  if (String(handOf(round, hand.player)?.cards) === String(hand.cards)) return null;
  const copies = tooManyCopies(sheet, round, hand);
  if (copies && !force) throw new Refusal(copies, true);
  const order = sheet.order.filter((seat) => seat === hand.player || round.order.includes(seat));
  const others = round.moves.filter(({ player }) => player !== hand.player);
  return {
    rounds: withRound(sheet, number, {
      order,
      moves: [...others, { ...hand, replaces: isAtTable(handOf(round, hand.player)) }],
    }),
  };
}

function sittingOut(sheet, number, seats) {
  const round = sheet.rounds[number - 1];
  const order = round.order.filter((seat) => !seats.includes(seat));
  if (order.length < FEWEST) throw new Refusal(`At least two play each round, so round ${number} needs more hands.`);
  return withRound(sheet, number, { order, moves: round.moves.filter(({ player }) => !seats.includes(player)) });
}

// Whoever has no hand as a round closes has sat it out.
function closed(sheet, force) {
  const absent = missing(sheet, last(sheet.rounds));
  const rounds = sittingOut(sheet, sheet.rounds.length, absent);
  const who = listed(absent.map((seat) => sheet.players[seat].name));
  if (who && !force)
    throw new Refusal(`No hand is entered for ${who}. Recorded anyway, they sit this round out.`, true);
  return { ...sheet, rounds };
}

function changes(sheet, fields) {
  const [number, player] = [Number(fields.round), Number(fields.player)];
  if (fields.do === "hand") return withHand(sheet, number, { player, cards: fields.hand.split(",") }, fields.force);
  if (fields.do === "sit-out")
    return maySitOut(sheet.rounds[number - 1], player) && { rounds: sittingOut(sheet, number, [player]) };
  if (fields.do === "end-round") return { rounds: withAnotherRound(closed(sheet, fields.force)) };
  const unplayed = sheet.rounds.length > 1 && !last(sheet.rounds).moves.length;
  return { rounds: unplayed ? sheet.rounds.slice(0, -1) : closed(sheet, fields.force).rounds, ending: "finish" };
}

games.sheaf = {
  title: "Sheaf",
  emblem: "f-poppy",
  changes,
  standings,
  entry: ({ player, cards }) => ({ type: "hand", player, cards }),
  between: () => [{ type: "end-round" }],
  closing: ({ ending }, start) => (ending && !start.ending ? [{ type: "finish" }] : []),
};
