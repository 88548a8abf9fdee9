// The geometry of the Friendship track, the race and a score's bar, as in companion/web/fleur/charts.py.

import { last as lastOf } from "../pad/log.js";

// The track runs between these margins of its drawing.
const TRACK_START = 20;
const TRACK_LENGTH = 300;
// Where each of one to four pawns on a space stands, across from it and up, so that none hides another.
const ACROSS = [[0], [0, 0], [0, -12, 12], [0, -12, 12, 0]];
const UP = [[0], [0, 24], [0, 22, 22], [0, 21, 21, 42]];
// The bonuses take this much of the race's width, in percent.
const BONUS_WIDTH = 16;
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
const alongTrack = (space, last, across = 0) => rounded(TRACK_START + space * (TRACK_LENGTH / last) + across, 1);

// Returns `x` and `y` for a pawn on each of these spaces. Pawns on one space form a bunch.
export function pawnPlaces(spaces, last) {
  return spaces.map((space, at) => {
    const countIn = (some) => some.filter((other) => other === space).length;
    const [bunch, place] = [countIn(spaces) - 1, countIn(spaces.slice(0, at))];
    return { x: alongTrack(space, last, ACROSS[bunch][place]), y: 50 - UP[bunch][place] };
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
// With each seat's `totals`, a last step shows the bonuses.
export function raceChart(goal, seats, lines, rounds, totals) {
  const whole = lines.map((line, at) => (totals ? [...line, [rounds + 1, totals[seats[at]]]] : line));
  const top = Math.max(goal, ...whole.flat().map(([, friendship]) => friendship));
  const y = (friendship) => rounded(100 - (100 * friendship) / top, 1);
  const lanes = lanesOf(whole.map(lastOf).map(([round, friendship]) => [round, y(friendship)]));
  const laneWidth = Math.min(PAWN_WIDTH, 50 / (Math.max(...lanes) + 1));
  const width = rounded(100 - laneWidth * (Math.max(...lanes) + 0.5), 1);
  const roundsWidth = totals ? width - BONUS_WIDTH : width;
  const x = (round) => (round > rounds ? width : rounded((round * roundsWidth) / rounds, 1));

  function runner(seat, at) {
    const line = whole[at].map(([round, friendship]) => [x(round), y(friendship)]);
    // A stretch joins rounds that follow one another, so that none passes through a round that was not recorded.
    const stretches = [];
    whole[at].forEach(([round], step) => {
      if (!step || round > whole[at][step - 1][0] + 1) stretches.push([]);
      lastOf(stretches).push(line[step]);
    });
    const [endX, endY] = lastOf(line);
    return {
      seat,
      closings: lines[at].slice(1),
      line,
      stretches,
      x: rounded(endX + lanes[at] * laneWidth, 1),
      y: endY,
    };
  }

  const numbers = multiples(rounds - 1, Math.ceil(rounds / 10)).map((back) => rounds - back);
  return {
    width,
    with_bonuses: Boolean(totals),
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
