// Plays a Sheaf sheet, as companion/rules/sheaf/table.py plays a table that tracks no turns.
// A round's `moves` are its hands, and `out` its sit-outs. Each has its `player`, and its `place` in the log.

import { last, partsOf } from "../pad/log.js";
import { games, inheritedIn, openNextRound, startingAt } from "../pad/replay.js";
import { namesOf, Refusal } from "../pad/sheet.js";
import { listed, places, verdict } from "../support/words.js";
import { countsIn, flowerOf, handText, refusal, sum, total } from "./sheaf.js";

const FEWEST = 2;

export const handOf = (round, seat) => round.moves.find(({ player }) => player === seat);
export const sitOutOf = (round, seat) => round.out.find(({ player }) => player === seat);
const enteredFor = (round, seat) => handOf(round, seat) ?? sitOutOf(round, seat);
const pointsOf = (sheet, hand) => (hand ? total(sheet.scoring, countsIn(sheet.scoring, hand.cards), sheet.rulings) : 0);

// A round that its table had closed can only be read.
export const mayEnter = (sheet, round, seat) =>
  !(round.closing?.number <= inheritedIn(sheet)) && sheet.order.includes(seat) && round.order.includes(seat);
const playing = (round) => round.order.filter((seat) => !sitOutOf(round, seat));
export const maySitOut = (round, seat) => playing(round).includes(seat) && playing(round).length > FEWEST;

// Returns the seats whose hand is still to come, from the round's first player on.
export const missing = (round) => startingAt(round.order, round.first).filter((seat) => !enteredFor(round, seat));

function play(sheet, moves, number) {
  moves.forEach(({ type, player, cards }, part) => {
    const [round, place] = [last(sheet.rounds), { number, part }];
    const isAnothers = (move) => move.player !== player;
    if (type === "hand" || type === "sit-out") {
      [round.moves, round.out] = [round.moves.filter(isAnothers), round.out.filter(isAnothers)];
      (cards ? round.moves : round.out).push({ player, cards, place });
      if (cards) sheet.moved.add(player);
    } else if (type === "end-round") {
      Object.assign(round, { closing: place, ended: true });
      sheet.ending = null;
      openNextRound(sheet);
    } else if (type === "finish") {
      round.closing = place;
      sheet.ending = "finish";
    } else throw new TypeError(`The pad has no move ${type}`);
  });
}

// A finished game does not show a last round in which nothing was entered.
function conclude(sheet) {
  const { moves, out } = last(sheet.rounds);
  if (sheet.ending && sheet.rounds.length > 1 && !moves.length && !out.length) sheet.rounds.pop();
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

const asOne = (moves) => (moves.length > 1 ? { type: "batch", moves } : moves[0]);

// Returns an amendment of that entry. `change` is given its moves, and returns the new ones.
function amendment(sheet, number, change) {
  const moves = partsOf(sheet.moves.get(number)).map((move) => ({ ...move, key: undefined }));
  return { type: "amend", target: number, with: asOne(change(moves)) };
}

const replacing = (sheet, { number, part }, move) =>
  amendment(sheet, number, (moves) => moves.map((old, at) => (at === part ? move : old)));

// Returns the entry that puts a move in that round. In an earlier round, a hand replaces what that player has there,
// and anything else goes in just before the round's end.
function entering(sheet, round, move) {
  if (!round.ended) return move;
  const place = enteredFor(round, move.player)?.place;
  if (move.cards && place?.number > inheritedIn(sheet)) return replacing(sheet, place, move);
  const others = (moves) => moves.slice(0, -1).filter(({ player }) => player !== move.player);
  return amendment(sheet, round.closing.number, (moves) => [...others(moves), move, last(moves)]);
}

function handEntry(sheet, round, hand, force) {
  const deck = sheet.scoring;
  const counts = countsIn(deck, hand.cards);
  const problem =
    refusal(deck, counts) ||
    (sum(counts) < deck.handSize && `A hand needs all ${deck.handSize} cards; pick the rest first.`);
  if (problem) throw new Refusal(problem);
  if (String(handOf(round, hand.player)?.cards) === String(hand.cards)) return null;
  const copies = tooManyCopies(sheet, round.moves, hand);
  if (copies && !force) throw new Refusal(copies, "Record anyway");
  return entering(sheet, round, hand);
}

// Whoever has no hand as a round closes sits it out.
function closingEntry(sheet, type, force) {
  const [round, number] = [last(sheet.rounds), sheet.rounds.length];
  const absent = missing(round);
  if (playing(round).length - absent.length < FEWEST)
    throw new Refusal(`At least two play each round, so round ${number} needs more hands.`);
  const who = listed(absent.map((seat) => sheet.players[seat].name));
  if (who && !force) throw new Refusal(`No hand is entered for ${who}.`, "Sit them out");
  return asOne([...absent.map((player) => ({ type: "sit-out", player })), { type }]);
}

// Finish, in a round that has only just been opened, takes the place of the end of the round before.
function finishEntry(sheet, force) {
  const [before, round] = [sheet.rounds[sheet.rounds.length - 2], last(sheet.rounds)];
  if (!before || round.moves.length) return closingEntry(sheet, "finish", force);
  const { number, part } = before.closing;
  const isLast = number === last([...sheet.moves.keys()]) && part === partsOf(sheet.moves.get(number)).length - 1;
  return isLast && sheet.entries[number - 1].key
    ? replacing(sheet, before.closing, { type: "finish" })
    : { type: "finish" };
}

// Returns the entry for a tap, if there is one. A table may hand over a turn, which the pad cannot hold.
function entryFor(sheet, fields) {
  const { do: type, force } = fields;
  if (type === "end-round") return !sheet.ending && closingEntry(sheet, type, force);
  if (type === "finish") return !sheet.ending && finishEntry(sheet, force);
  const [round, player] = [sheet.rounds[(fields.round ?? sheet.rounds.length) - 1], Number(fields.player)];
  if (!round || !mayEnter(sheet, round, player)) return null;
  if (type === "hand") return handEntry(sheet, round, { type, player, cards: fields.hand.split(",") }, force);
  return type === "sit-out" && maySitOut(round, player) && entering(sheet, round, { type, player });
}

// Returns a hand or a sit-out as a sentence of a table's log.
function describe(sheet, { player, cards }) {
  const { name } = sheet.players[player];
  return cards ? `${name} held ${handText(sheet.scoring, cards)}.` : `${name} sat out the round.`;
}

games.sheaf = {
  title: "Sheaf",
  emblem: "f-poppy",
  play,
  conclude,
  standings,
  entryFor,
  describe,
  titleOf: ({ players }, { player, cards }) => `${players[player].name}'s ${cards ? "hand" : "sitting out"}`,
  isRecorded: ({ rounds }, number) => rounds[number - 1].moves.length + rounds[number - 1].out.length > 0,
  // Whether the entry would take the place of what its player has in the last round.
  replaces: ({ rounds }, entry) => Boolean(enteredFor(last(rounds), entry.player)),
};
