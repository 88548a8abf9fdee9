// Sums up each round of a La Petite Fleur sheet, as companion/rules/fleur/rounds.py does.
// A summary has its `steps`, who was `present`, the `order` as it ended, and its `opening` and `closing` track.

import { last } from "../pad/log.js";

// Returns a summary for every round so far, including the one in play.
export function summaries(sheet) {
  const rounds = [];

  function numbered(number, table) {
    while (rounds.length < number) {
      const { first } = sheet.rounds[rounds.length];
      const empty = { steps: [], present: new Set(), closed: false };
      rounds.push({ ...empty, number: rounds.length + 1, first, order: table.order, closing: table.friendship });
    }
    return rounds[number - 1];
  }

  for (const step of sheet.steps) {
    const { move, after } = step;
    const round = numbered(step.shownIn, step.before);
    round.steps.push(step);
    round.closing = after.friendship;
    // A count after the end is shown in the last round. It changes that round's track, but not who was there.
    if (round.number >= step.round) {
      round.order = after.order;
      if (move.type !== "seats") for (const seat of [...after.order, move.player]) round.present.add(seat);
    }
    if (move.type === "end-round" || move.type === "finish") {
      Object.assign(round, { closed: true, stopped: round.number === step.round && move.type === "finish" });
    }
  }
  if (!sheet.now.over) {
    numbered(sheet.round, sheet.now);
    Object.assign(last(rounds), { order: sheet.order, closing: sheet.now.friendship });
    for (const seat of sheet.order) last(rounds).present.add(seat);
  }

  // A table's own rounds count as recorded, since the sheet leaves out most of their placements.
  const wasPlayedAtTable = ({ number, stopped }) => !stopped && sheet.from?.starters?.[number + 1] !== undefined;
  return rounds.map((round, at) => ({
    ...round,
    opening: rounds[at - 1]?.closing ?? sheet.opening.friendship,
    recorded: sheet.recorded.has(round.number) || wasPlayedAtTable(round),
  }));
}
