// Sheaf's scoring and advice, as in companion/rules/sheaf. A test compares the two on every hand and ruling.
// A hand here is a count for each of the deck's flowers.

import { counted } from "../support/words.js";

const NUMBER_WORDS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven"];

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
export const flowerOf = (deck, id) => deck.flowers.find((flower) => flower.id === id);
export const countsIn = (deck, ids) => deck.flowers.map((flower) => ids.filter((id) => id === flower.id).length);
const changed = (hand, at, by) => hand.map((count, index) => (index === at ? count + by : count));
const heldIn = (deck, hand) => deck.flowers.flatMap((flower, at) => (hand[at] ? [[flower, at]] : []));

// For each set that the row scores, which of its milestones are paid.
function paidSets(flower, at, hand, reading) {
  const sets = [];
  const left = [...hand];
  while (left[at] > 0) {
    const met = flower.milestones.map(({ needs }) => needs.every(([card, count]) => left[card] >= count));
    const paid = {
      any: (own) => own,
      "in-order": (_, index) => met.slice(0, index + 1).every(Boolean),
      none: () => met.every(Boolean),
    };
    sets.push(met.map(paid[reading.partial]));
    if (reading.repeat === "once") break;
    const fullSet = new Map([[at, 1]]);
    for (const [card, count] of flower.milestones.flatMap(({ needs }) => needs)) {
      fullSet.set(card, Math.max(fullSet.get(card) ?? 0, count));
    }
    for (const [card, count] of fullSet) left[card] -= count;
  }
  return sets;
}

export function total(deck, hand, reading) {
  let points = 0;
  for (const [flower, at] of heldIn(deck, hand)) {
    points += deck.flowerPoint;
    for (const paid of paidSets(flower, at, hand, reading)) {
      paid.forEach((own, index) => (points += own ? flower.milestones[index].points : 0));
    }
  }
  return points;
}

// Returns the rows of lines that add up to the total. Each line has the ids of its cards.
export function scoringRows(deck, hand, reading) {
  const held = heldIn(deck, hand);
  const groups = [];
  for (const [flower, at] of held) {
    const sets = paidSets(flower, at, hand, reading);
    const lines = sets.flatMap((paid, set) =>
      flower.milestones
        .filter((_, index) => paid[index])
        .map(({ points, words, cards }) => ({
          points,
          text: set ? `${words}, again` : words,
          cards: drawn(deck, cards),
        })),
    );
    if (lines.length) groups.push({ name: flower.name, points: sum(lines.map((line) => line.points)), lines });
  }
  const text = `${NUMBER_WORDS[held.length]} ${held.length === 1 ? "flower" : "different flowers"}`;
  const variety = {
    points: deck.flowerPoint * held.length,
    text,
    cards: drawn(
      deck,
      held.map(([, at]) => at),
    ),
  };
  return held.length ? [{ name: "", points: variety.points, lines: [variety] }, ...groups] : [];
}

const drawn = (deck, cards) => cards.map((at) => deck.flowers[at].id);

export function handText(deck, ids) {
  const named = (id) => {
    const count = ids.filter((other) => other === id).length;
    const { name, plural } = flowerOf(deck, id);
    return count > 1 ? `${count} ${plural}` : name;
  };
  return [...new Set(ids)].map(named).join(", ");
}

// Why one hand cannot hold these cards, if it cannot.
export function refusal(deck, hand) {
  if (sum(hand) > deck.handSize) return `A hand holds ${deck.handSize} cards, and that makes ${sum(hand)}.`;
  const at = deck.flowers.findIndex((flower, index) => hand[index] > flower.copies);
  return at < 0
    ? ""
    : `The deck has only ${counted(deck.flowers[at].copies, `${deck.flowers[at].name} card`)}, and that makes ${hand[at]}.`;
}

// Returns the best swap for each flower that is worth taking, best first. It is empty until the hand has all its cards.
function swapForEachFlower(deck, hand, reading) {
  if (sum(hand) < deck.handSize) return [];
  const now = total(deck, hand, reading);
  const swaps = heldIn(deck, hand).flatMap(([give, out]) =>
    deck.flowers.map((take, at) => {
      const points = hand[at] < take.copies ? total(deck, changed(changed(hand, out, -1), at, 1), reading) : 0;
      return { take: take.id, give: give.id, total: points, gain: points - now };
    }),
  );
  const gaining = swaps.filter(({ gain }) => gain > 0).sort((a, b) => b.total - a.total);
  return gaining.filter(({ take }, at) => gaining.findIndex((other) => other.take === take) === at);
}

// Returns a sentence for each ruling that is not the default, or that decides the score of one of these hands.
export function rulingsNamed(deck, hands, reading) {
  return Object.entries(deck.rulings).flatMap(([name, choices]) => {
    const [ours, ...others] = choices.map(([choice]) => choice);
    const [, text] = choices.find(([choice]) => choice === reading[name]);
    if (reading[name] !== ours) return [`House rule: ${text}.`];
    const decides = (hand) =>
      others.some((choice) => total(deck, hand, { ...reading, [name]: choice }) !== total(deck, hand, reading));
    return hands.some(decides) ? [`Our ruling: ${text}.`] : [];
  });
}

// The rest describes a deck and its hands for templates, as companion/web/sheaf/hands.py does.
// `ids` are a hand's cards.

export function deckView(deck) {
  const byId = (field) => Object.fromEntries(deck.flowers.map((flower) => [flower.id, flower[field]]));
  return {
    title: deck.revised,
    ids: deck.flowers.map(({ id }) => id),
    names: byId("name"),
    initials: byId("initials"),
  };
}

export function handSummary(deck, ids, reading) {
  const points = total(deck, countsIn(deck, ids), reading);
  const isBest = ids.length === deck.handSize && points === deck.best[`${reading.partial} ${reading.repeat}`];
  const grade = isBest ? 3 : Math.min(Math.floor(points / 10), 2);
  return { cards: ids, text: handText(deck, ids), total: points, grade };
}

export function explainedHand(deck, ids, reading) {
  const hand = countsIn(deck, ids);
  return {
    ...handSummary(deck, ids, reading),
    rows: scoringRows(deck, hand, reading),
    complete: ids.length === deck.handSize,
    swaps: swapForEachFlower(deck, hand, reading),
    rulings: rulingsNamed(deck, [hand], reading),
  };
}
