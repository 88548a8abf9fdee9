// A sheet's Friendship track and race, with the geometry of companion/web/fleur/charts.py.

import { last as lastOf } from "../pad/log.js";
import { piece } from "../pad/parts.js";
import { html } from "../support/writing.js";
import { track } from "./sheet.js";
import { bareTrack, trackPawn, trackSpace } from "./stencils.js";

// The room that a pawn takes in the race, in percent of the chart.
const [PAWN_WIDTH, PAWN_HEIGHT] = [8, 16];

const steps = (last, every) => Array.from({ length: Math.floor(last / every) + 1 }, (_, at) => at * every);
const along = (space, last) => (20 + (space * 300) / last).toFixed(1);

// Pawns on one space are stacked.
export const pawnPlaces = (spaces, last) =>
  spaces.map((own, at) => [along(own, last), 50 - 15 * spaces.slice(0, at).filter((other) => other === own).length]);

export function friendshipTrack(sheet, seats, friendship) {
  const { goal } = sheet.scoring;
  const held = seats.map((seat) => friendship[seat]);
  const last = Math.max(goal + 2, ...held);
  const every = last <= 13 ? 1 : last <= 26 ? 2 : Math.ceil(last / 50) * 5;
  const spaces = steps(last, every).map((space) =>
    trackSpace(along(space, last), space, space >= goal && "class=goal"),
  );
  const pawns = pawnPlaces(held, last).map(([x, y], at) =>
    trackPawn(seats[at], sheet.players[seats[at]].colour, x, y, piece(sheet, seats[at])),
  );
  return bareTrack(last, [spaces, pawns]);
}

// Pawns that would cover each other stand side by side, so that each keeps its true height.
function lanesOf(ends) {
  const lanes = [];
  for (const [round, y] of ends) {
    const taken = lanes.filter((_, at) => ends[at][0] === round && Math.abs(ends[at][1] - y) < PAWN_HEIGHT);
    lanes.push([...ends.keys()].find((lane) => !taken.includes(lane)));
  }
  return lanes;
}

// A player's line begins the round before they joined, and passes over those that they missed.
export function race(sheet, seats) {
  const [rounds, { goal }] = [sheet.rounds, sheet.scoring];
  const closings = rounds.map((_, at) => track(sheet, at + 1));
  const lines = seats.map((seat) => {
    const present = ({ order, moves }) => order.includes(seat) || moves.some(({ player }) => player === seat);
    const own = rounds.flatMap((round, at) => (present(round) ? [[at + 1, closings[at][seat]]] : []));
    return [[(own[0]?.[0] ?? 1) - 1, 0], ...own];
  });
  const top = Math.max(goal, ...closings.flat());
  const y = (friendship) => (100 - (100 * friendship) / top).toFixed(1);
  const ends = lines.map(lastOf).map(([round, own]) => [round, y(own)]);
  const lanes = lanesOf(ends);
  const laneWidth = Math.min(PAWN_WIDTH, 50 / (Math.max(...lanes) + 1));
  const width = 100 - laneWidth * (Math.max(...lanes) + 0.5);
  const x = (round, lane = 0) => ((round * width) / rounds.length + lane * laneWidth).toFixed(1);

  const said = seats.map(
    (seat, at) =>
      ` ${sheet.players[seat].name}: ${lines[at]
        .slice(1)
        .map(([round, own]) => `${own} in round ${round}`)
        .join(", ")}.`,
  );
  const level = (own) => html`<line class="${own === goal && "goal"}" x2="${width}%" y1="${y(own)}%" y2="${y(own)}%"/>
    <text class="level" dx="-.5em" y="${y(own)}%" dy=".35em">${own}</text>`;
  const numbers = steps(rounds.length - 1, Math.ceil(rounds.length / 10)).map((back) => rounds.length - back);
  const runner = (seat, at) => {
    const line = html`<polyline points="${lines[at].map(([round, own]) => `${x(round)},${y(own)}`).join(" ")}"/>`;
    return html`<g class="runner-${at % 4} ${sheet.players[seat].colour}">${line}${line}</g>`;
  };
  const pawn = (seat, at) =>
    html`<svg x="${x(ends[at][0], lanes[at])}%" y="${ends[at][1]}%" class="piece ${sheet.players[seat].colour}">${piece(sheet, seat)}</svg>`;
  return html`
    <svg class="race" role="img" aria-label="Friendship by round.${said}">
      ${steps(top, Math.ceil(top / 20) * 5).map(level)}
      ${numbers.map((round) => html`<text x="${x(round)}%" y="100%" dy="1.8em">${round}</text>`)}
      <text class="axis" dx="-1.8em" y="100%" dy="1.8em">Round</text>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">${seats.map(runner)}</svg>
      ${seats.map(pawn)}
    </svg>`;
}
