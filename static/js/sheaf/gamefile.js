// What a Sheaf game file may hold, for pad/gamefile.js, and the rulebook for its deck.

import { isList, isObject, isWhole } from "../pad/gamefile.js";
import { canonical, last } from "../pad/log.js";
import { Refusal } from "../pad/refusal.js";
import { games } from "../pad/replay.js";
import { countsIn, flowerOf, refusal } from "./sheaf.js";
import "./sheet.js";

const isText = (value) => typeof value === "string" && value.length > 0;

function isDeck(deck) {
  const isNeed = ([id, count]) => deck.flowers.some((flower) => flower.id === id) && isWhole(count, 1, 7);
  const isMilestone = (own) =>
    isObject(own?.needs) && Object.entries(own.needs).every(isNeed) && isWhole(own.points, 0, 99);
  const isFlower = ({ id, name, copies }) => /^[a-z_-]+$/.test(id) && isText(name) && isWhole(copies, 1, 99);
  return (
    isText(deck.name) &&
    isList(deck.flowers, 1, 16, (flower) => isObject(flower) && isFlower(flower)) &&
    deck.flowers.every(({ milestones }) => isList(milestones, 0, 8, isMilestone))
  );
}

// Returns the scoring data for a deck that the site does not have, as companion/web/sheaf/hands.py does.
// It borrows the standard deck's words where they fit, and otherwise lists a combo's cards.
function scoringFor(deck, standard) {
  const indexOf = (id) => deck.flowers.findIndex((flower) => flower.id === id);
  const nameOf = (id) => deck.flowers[indexOf(id)].name;
  const isAsStandard = (id) => flowerOf(standard.scoring, id)?.name === nameOf(id);
  const fromStandard = (at) => indexOf(standard.scoring.flowers[at].id);

  function milestoneOf(id, { needs, points, note }) {
    const ids = Object.keys(needs);
    const isTwin = (other) => canonical([other.needs, other.note]) === canonical([needs, note]);
    const theirs = [id, ...ids].every(isAsStandard)
      ? standard.deck.flowers.find((each) => each.id === id).milestones
      : [];
    const twin = flowerOf(standard.scoring, id)?.milestones[theirs.findIndex(isTwin)];
    const cards = ids.map((each) => (needs[each] > 1 ? `${needs[each]} ${nameOf(each)}` : nameOf(each))).join(", ");
    return {
      needs: ids.map((each) => [indexOf(each), needs[each]]),
      points,
      words: twin?.words ?? (note ? `${cards} (${note})` : cards),
      cards: twin?.cards.map(fromStandard) ?? ids.flatMap((each) => Array(needs[each]).fill(indexOf(each))),
    };
  }

  const flowers = deck.flowers.map(({ id, name, copies, milestones }) => ({
    ...(isAsStandard(id) ? flowerOf(standard.scoring, id) : { plural: name }),
    id,
    name,
    copies,
    initials: flowerOf(standard.scoring, id) ? "" : name.slice(0, 2),
    milestones: milestones.map((milestone) => milestoneOf(id, milestone)),
  }));
  const spellings = [
    ...Object.entries(standard.scoring.spellings).map(([word, at]) => [word, fromStandard(at)]),
    ...deck.flowers.map(({ name }, at) => [name.toLowerCase().replace(/\P{L}/gu, ""), at]),
  ];
  const name = deck.name === standard.deck.name ? "Revised" : deck.name;
  return {
    ...standard.scoring,
    revised: / deck$/i.test(name) ? name : `${name} deck`,
    flowers,
    spellings: Object.fromEntries(spellings.filter(([, at]) => at >= 0)),
    best: {},
  };
}

// `known` are the site's rulebooks: its own deck's first, and the standard deck's last.
games.sheaf.rulebookFor = (deck, known) => {
  if (!deck) return known[0];
  if (!isDeck(deck)) throw new Refusal("The game has no valid “deck”.");
  const same = known.find((rulebook) => canonical(rulebook.deck) === canonical(deck));
  return same ?? { ...last(known), deck, scoring: scoringFor(deck, last(known)) };
};

games.sheaf.fileChecks = ({ scoring: deck }) => {
  const isRuling = ([name, choice]) =>
    Object.keys(deck.rulings).includes(name) && deck.rulings[name].some(([each]) => each === choice);
  const isCard = (id) => flowerOf(deck, id);
  return {
    moves: { hand: ["player", "cards"], "sit-out": ["player"] },
    tableOnly: ["draw", "swap"],
    playerFields: [],
    tests: {
      rulings: (rulings) => isObject(rulings) && Object.entries(rulings).every(isRuling),
      cards: (cards) => isList(cards, deck.handSize, deck.handSize, isCard) && !refusal(deck, countsIn(deck, cards)),
    },
  };
};
