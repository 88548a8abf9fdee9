// Works out the round that each step is shown in, as companion/rules/timeline.py does.
// A sheet has no catch-ups of its own.

import { isPlay, last } from "./log.js";

const isPlayerMove = ({ move }) => "player" in move;
const endsRound = (step) => step?.move.type === "end-round";

// Returns the steps after the game's end that belong to a further round.
// An addition after the last round normally corrects that round. It is further play only if the players went on.
function playedOn(steps, wasInPlayAt) {
  return steps.flatMap((ending, at) => {
    if (!endsRound(ending) || !ending.after.over) return [];
    const isAftermath = (step) => step?.after.over && (isPlayerMove(step) || step.move.type === "seats");
    let end = at + 1;
    while (isAftermath(steps[end])) end++;
    const aftermath = steps.slice(at + 1, end);
    const start = aftermath.findIndex(({ move }) => isPlay(move));
    if (start < 0) return [];
    const { number } = aftermath[start];
    const wentOn = steps[end] ? !isPlayerMove(steps[end]) : ending.number < number && wasInPlayAt(number);
    return wentOn ? aftermath.slice(start) : [];
  });
}

// Whether an entry's steps count every player right after a round has ended.
function countsTheRoundBefore(own, stepBefore) {
  const isCount = (step) => isPlayerMove(step) && !isPlay(step.move);
  const isCounted = (seat) => own.some(({ move }) => move.player === seat);
  return endsRound(stepBefore) && own.every(isCount) && own[0].after.order.every(isCounted);
}

// Gives each step its `shownIn`, and marks those that were `playedOn` after the end. Returns the rounds in which
// something was `recorded`, and the number of rounds `played`.
// `wasOverAt` says how the game stood at an earlier version.
export function timeline({ steps, entries, standing, now }, wasOverAt) {
  const lastCorrection = last(standing.filter((number) => entries[number - 1].type === "amend")) ?? 0;
  for (const step of playedOn(steps, (number) => number < lastCorrection && !wasOverAt(number - 1))) {
    step.playedOn = true;
  }
  const recorded = new Set();
  steps.forEach((step, at) => {
    const start = at - step.part;
    const own = steps.slice(start, start + step.parts.length);
    // If a later correction reopened the game, its final count stays in the round that was counted.
    const isOldCount = step.number < lastCorrection && countsTheRoundBefore(own, steps[start - 1]);
    step.shownIn = isOldCount ? steps[start - 1].shownIn : step.round + Number(Boolean(step.playedOn));
    const isFinal = isOldCount || step.before.over || step.parts.some(({ type }) => type === "finish");
    if (isPlayerMove(step) && (isPlay(step.move) || !isFinal)) recorded.add(step.shownIn);
  });
  const played = Math.max(1, ...recorded, ...steps.filter(endsRound).map(({ round }) => round));
  if (now.over) for (const step of steps) step.shownIn = Math.min(step.shownIn, played);
  return { recorded, played };
}
