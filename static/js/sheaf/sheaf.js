// Sheaf's scoring and advice, as in companion/rules/sheaf. A test compares the two on every hand and ruling.
// A hand here is a count for each of the deck's flowers.

const NUMBER_WORDS = ["Zero", "One", "Two", "Three", "Four", "Five", "Six", "Seven"];

export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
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

// The lines that add up to the total, and the milestones missed. Each has its cards: [id, whether it is missing].
export function score(deck, hand, reading) {
  const held = heldIn(deck, hand);
  const groups = [];
  const missed = [];
  for (const [flower, at] of held) {
    const sets = paidSets(flower, at, hand, reading);
    const lines = sets.flatMap((paid, set) =>
      flower.milestones
        .filter((_, index) => paid[index])
        .map(({ points, words, cards }) => ({ points, text: set ? `${words}, again` : words, cards: drawn(deck, cards) })),
    );
    if (lines.length) groups.push({ name: flower.name, points: sum(lines.map((line) => line.points)), lines });
    for (const milestone of flower.milestones.filter((_, index) => !sets[0][index])) {
      missed.push({ name: flower.name, ...miss(deck, milestone, hand, reading) });
    }
  }
  const names = held.map(([flower]) => flower.name).join(", ");
  const kinds = held.length === 1 ? "flower" : "different flowers";
  const text = `${NUMBER_WORDS[held.length]} ${kinds}: ${names}`;
  const variety = { points: deck.flowerPoint * held.length, text, cards: drawn(deck, held.map(([, at]) => at)) };
  return { variety, groups, missed };
}

const drawn = (deck, cards) => cards.map((at) => [deck.flowers[at].id, false]);

function miss(deck, { needs, points, words, cards }, hand, reading) {
  const short = needs.filter(([card, count]) => hand[card] < count).map(([card, count]) => {
    const [{ name, one, plural }, lacking] = [deck.flowers[card], count - hand[card]];
    if (lacking === 1 && !hand[card]) return one;
    return `${NUMBER_WORDS[lacking].toLowerCase()}${hand[card] ? " more" : ""} ${lacking > 1 ? plural : name}`;
  });
  const last = short.pop();
  if (!last) {
    const blocker = reading.partial === "in-order" ? "an earlier milestone" : "the whole row";
    return { text: `${words}: by your ruling, its +${points} needs ${blocker} too`, cards: drawn(deck, cards) };
  }
  const text = `${short.length ? `${short.join(", ")} and ` : ""}${last} for +${points}`;
  const each = ([card, count]) => Array.from({ length: count }, (_, at) => [deck.flowers[card].id, at >= hand[card]]);
  return { text: text[0].toUpperCase() + text.slice(1), cards: needs.flatMap(each) };
}

// Why one hand cannot hold these cards, if it cannot.
export function refusal(deck, hand) {
  if (sum(hand) > deck.handSize) return `A hand holds ${deck.handSize} cards, and that makes ${sum(hand)}.`;
  const at = deck.flowers.findIndex((flower, index) => hand[index] > flower.copies);
  return at < 0 ? "" : `The deck has only ${deck.flowers[at].copies} ${deck.flowers[at].name}, and that makes ${hand[at]}.`;
}

// Headings, each with its sentences.
export function lessons(deck, hand, reading) {
  const now = total(deck, hand, reading);
  const complete = sum(hand) === deck.handSize;
  const text = readingText(deck, reading);
  return {
    "Near misses": sum(hand) ? nearMisses(deck, hand, reading, now) : [],
    "Best swaps": complete ? bestSwaps(deck, hand, reading, now) : [],
    "How it compares": complete ? [comparison(deck, reading, now)] : [],
    "Rulings used": [`${text[0].toUpperCase()}${text.slice(1)}.`, ...otherRulings(deck, hand, reading, now)],
  };
}

const readingText = (deck, { partial, repeat }) => `${deck.partial[partial]}, and ${deck.repeat[repeat]}`;
const suppliable = (deck, hand) => deck.flowers.flatMap((flower, at) => (hand[at] < flower.copies ? [[flower, at]] : []));
const bestFew = (deck, found) => found.sort((a, b) => b.gain - a.gain).slice(0, deck.bestFew).map(({ text }) => text);

function nearMisses(deck, hand, reading, now) {
  return bestFew(deck, suppliable(deck, hand).flatMap(([flower, at]) => {
    const gain = total(deck, changed(hand, at, 1), reading) - now;
    const text = `One ${hand[at] ? "more " : ""}${flower.name} would add ${gain}.`;
    return gain > (hand[at] ? 0 : deck.flowerPoint) ? [{ gain, text }] : [];
  }));
}

function bestSwaps(deck, hand, reading, now) {
  return bestFew(deck, heldIn(deck, hand).flatMap(([give, out]) =>
    suppliable(deck, hand).flatMap(([take, at]) => {
      const gain = total(deck, changed(changed(hand, out, -1), at, 1), reading) - now;
      return gain > 0 ? [{ gain, text: `Swap ${give.name} for ${take.name}: +${gain}, making ${now + gain}.` }] : [];
    }),
  ));
}

function comparison(deck, reading, now) {
  const odds = Object.entries(deck.odds[`${reading.partial} ${reading.repeat}`]);
  const lower = sum(odds.map(([points, deals]) => (points < now ? deals : 0)));
  const tenths = Math.floor((lower * 1000) / sum(odds.map(([, deals]) => deals)));
  const share = !lower ? "none" : !tenths ? "under 0.1%" : `${(tenths / 10).toFixed(1)}%`;
  return `This beats ${share} of freshly dealt hands. Hands at the end of a game usually score far higher.`;
}

function otherRulings(deck, hand, reading, now) {
  const single = [];
  const double = [];
  for (const { partial, repeat } of deck.readings) {
    const points = total(deck, hand, { partial, repeat });
    if (partial !== reading.partial && repeat !== reading.repeat) {
      double.push([readingText(deck, { partial, repeat }), points]);
    } else if (points !== now) {
      single.push([partial === reading.partial ? deck.repeat[repeat] : deck.partial[partial], points]);
    }
  }
  const seen = [now, ...single.map(([, points]) => points)];
  const found = [...single, ...double.filter(([, points]) => !seen.includes(points))];
  return found.map(([text, points]) => `If ${text}, this hand scores ${points}.`);
}
