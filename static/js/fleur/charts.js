// The geometry of the Friendship track, the race and a score's bar, as in companion/web/fleur/charts.py.

import { last as lastOf } from "../pad/log.js";

// The track runs between these margins of its drawing.
const TRACK_START = 20;
const TRACK_LENGTH = 300;
// A pawn takes this much room in the race, in percent of the chart.
const PAWN_WIDTH = 8;
const PAWN_HEIGHT = 16;

// Rounds as Python does. A number that lies exactly half way goes to the even digit, where `toFixed` would go up.
function rounded(number, digits) {
  const isHalfWay = (number * 2 ** (digits + 1)) % 2 === 1;
  const scale = 10 ** digits;
  return isHalfWay ? (2 * Math.round((number * scale) / 2)) / scale : Number(number.toFixed(digits));
}

const multiples = (last, every) => Array.from({ length: Math.floor(last / every) + 1 }, (_, at) => at * every);
const alongTrack = (space, last) => rounded(TRACK_START + space * (TRACK_LENGTH / last), 1);

// Returns `x` and `y` for a pawn on each of these spaces. Pawns on one space are stacked.
export function pawnPlaces(spaces, last) {
  return spaces.map((space, at) => {
    const below = spaces.slice(0, at).filter((other) => other === space).length;
    return { x: alongTrack(space, last), y: 50 - 15 * below };
  });
}

// Lays out the track for these seats, long enough for the leader. `friendship` is by seat.
export function trackChart(goal, seats, friendship) {
  const held = seats.map((seat) => friendship[seat]);
  const last = Math.max(goal + 2, ...held);
  const every = last <= 13 ? 1 : last <= 26 ? 2 : Math.ceil(last / 50) * 5;
  return {
    last,
    spaces: multiples(last, every).map((number) => ({ x: alongTrack(number, last), number })),
    pawns: pawnPlaces(held, last).map((place, at) => ({ seat: seats[at], ...place })),
  };
}

// Puts pawns that would cover each other side by side, so that each keeps its true height.
function lanesOf(ends) {
  const lanes = [];
  for (const [round, y] of ends) {
    const taken = lanes.filter((_, at) => ends[at][0] === round && Math.abs(ends[at][1] - y) < PAWN_HEIGHT);
    lanes.push([...ends.keys()].find((lane) => !taken.includes(lane)));
  }
  return lanes;
}

// Lays out a line for each seat, in percent of the chart. Its points are [round, Friendship], from where it began.
export function raceChart(goal, seats, lines, rounds) {
  const top = Math.max(goal, ...lines.flat().map(([, friendship]) => friendship));
  const y = (friendship) => rounded(100 - (100 * friendship) / top, 1);
  const lanes = lanesOf(lines.map(lastOf).map(([round, friendship]) => [round, y(friendship)]));
  const laneWidth = Math.min(PAWN_WIDTH, 50 / (Math.max(...lanes) + 1));
  const width = rounded(100 - laneWidth * (Math.max(...lanes) + 0.5), 1);
  const x = (round) => rounded((round * width) / rounds, 1);

  function runner(seat, at) {
    const line = lines[at].map(([round, friendship]) => [x(round), y(friendship)]);
    const [endX, endY] = lastOf(line);
    return { seat, closings: lines[at].slice(1), line, x: rounded(endX + lanes[at] * laneWidth, 1), y: endY };
  }

  const numbers = multiples(rounds - 1, Math.ceil(rounds / 10)).map((back) => rounds - back);
  return {
    width,
    rounds: numbers.map((number) => ({ x: x(number), number })),
    levels: multiples(top, Math.ceil(top / 20) * 5).map((friendship) => ({ y: y(friendship), friendship })),
    runners: seats.map(runner),
  };
}

// Lays out the lines that scored, in percent of the longest bar. Each line has its `picture` and `points`.
export function barChart(goal, lines, highestTotal) {
  const point = 100 / Math.max(goal, highestTotal);
  const segments = [];
  let before = 0;
  lines.forEach(({ picture, points }, stage) => {
    if (points)
      segments.push({ picture, points, stage, left: rounded(before * point, 2), width: rounded(points * point, 2) });
    before += points;
  });
  return segments;
}
