// La Petite Fleur's views, built from a sheet. companion/web/fleur/view.py builds the same for a table, and a test
// compares the two. The pad has only quick tracking, so it never has Helpers, symbols of Friends, or flags.

import { last } from "../pad/log.js";
import { startingAt } from "../pad/replay.js";
import { gameView, latest, takenBack } from "../pad/view.js";
import { listed, ranked } from "../support/words.js";
import { barChart, raceChart, trackChart } from "./charts.js";
import { gainInWords, isRecorded, onTen, standings, stoppedEarly, track, wasPlayed } from "./sheet.js";

export function tableView(sheet) {
  const likes = sheet.players.map((player) => player.likes ?? null);
  return { ...gameView(sheet), mode: sheet.mode, likes, tracked: sheet.mode === "score" ? [] : ["friendship"] };
}

const hasRounds = (sheet) => sheet.mode !== "score" && wasPlayed(sheet);
const friendView = (name = "") => ({ name, symbols: [], shows: "" });
const movesOf = (round, seat) => round.moves.filter(({ player }) => player === seat);
const isPresent = (round, seat) =>
  round.order.includes(seat) || movesOf(round, seat).some(({ recount }) => !recount?.final);

// Adds every score with its reasons. Until the final count there is only the track.
export function standingsView(sheet) {
  const standing = standings(sheet);
  const { totals, places } = standing;
  const ranking = ranked(standing);
  return {
    ...tableView(sheet),
    totals,
    places,
    ranking,
    verdict: standing.verdict ?? null,
    undecided: Boolean(standing.undecided),
    stopped_early: stoppedEarly(sheet) && hasRounds(sheet),
    flagged_moves: 0,
    with_bonuses: Boolean(sheet.count),
    scores: standing.lines.map((lines, seat) => scoreView(sheet, seat, lines, Math.max(...totals))),
    ties: tiesView(sheet, standing, ranking),
    race: hasRounds(sheet) ? raceView(sheet, standing.seats) : null,
    wild_ruling: sheet.count && sheet.rulings.wild_matches ? "House rule: every Character likes Wild symbols." : "",
  };
}

function scoreView(sheet, seat, [onTrack, ...bonusLines], highestTotal) {
  const pictures = [sheet.players[seat].likes ?? "matching", "coins", "cards"];
  const bonuses = bonusLines.map(({ points, text, brief }, at) => ({
    picture: pictures[at],
    points,
    text,
    brief: points ? brief : "",
  }));
  if (bonuses.length) {
    const { matching } = sheet.count[seat];
    const reached = Math.max(
      0,
      ...sheet.scoring.ladder.map(([needed]) => needed).filter((needed) => needed <= matching),
    );
    Object.assign(bonuses[0], { ladder: { matching, reached }, sources: [] });
  }
  return {
    friendship: onTrack.points,
    parts: trackParts(onTrack.parts),
    bonuses,
    bar: barChart(sheet.scoring.goal, [{ picture: "friendship", points: onTrack.points }, ...bonuses], highestTotal),
    symbols_uncounted: false,
  };
}

// The Event die's rolls go together, after the other parts.
function trackParts(parts) {
  const rolls = parts.filter(({ art }) => art === "event");
  const groups = [...parts.filter(({ art }) => art !== "event").map((part) => [part]), rolls];
  return groups
    .filter(({ length }) => length)
    .map((group) => {
      const [{ art, name, friendName, round, when = "" }] = group;
      const rounds = group.map((part) => part.round).join(", ");
      return {
        picture: art,
        name,
        friend: art === "friends" ? friendView(friendName) : null,
        when: round ? `in round${group.length > 1 ? "s" : ""} ${rounds}` : when,
        points: group.map(({ points }) => points),
      };
    });
}

function tiesView(sheet, { ties, totals }, ranking) {
  const seatsOn = (total) => ranking.filter((seat) => totals[seat] === total);
  const groups = [...new Set(ranking.map((seat) => totals[seat]))].map(seatsOn).filter(({ length }) => length > 1);
  return ties.map((text, at) => {
    const seats = groups[at];
    const friends = seats.map((seat) => sheet.count[seat].friends);
    return { seats, friends: friends.includes(null) ? [] : friends, text, for_first: seats[0] === ranking[0] };
  });
}

// A player's line begins the round before they joined, and skips those that they missed.
function raceView(sheet, seats) {
  const isOpen = !sheet.ending && !isRecorded(sheet, sheet.rounds.length);
  const rounds = sheet.rounds.slice(0, Math.max(sheet.rounds.length - isOpen, 1));
  const closings = rounds.map((_, at) => track(sheet, at + 1));
  const lines = seats.map((seat) => {
    const points = rounds.flatMap((round, at) => (isPresent(round, seat) ? [[at + 1, closings[at][seat]]] : []));
    return [[points.length ? points[0][0] - 1 : rounds.length, 0], ...points];
  });
  return raceChart(sheet.scoring.goal, seats, lines, rounds.length);
}

// Adds every round, with the one in play last. A game that was only counted has none.
export function printView(sheet) {
  const view = standingsView(sheet);
  const rounds = hasRounds(sheet) ? sheet.rounds.map((_, at) => roundView(sheet, at + 1, view.ranking)) : [];
  return { ...view, rounds, notes: [] };
}

function roundView(sheet, number, tookPart) {
  const round = sheet.rounds[number - 1];
  const opening = track(sheet, number - 1);
  const closing = track(sheet, number);
  const closed = number < sheet.rounds.length || Boolean(sheet.ending);
  const order = startingAt(round.order, round.first).filter((seat) => tookPart.includes(seat));
  const players = sheet.players.map((_, seat) => ({
    present: isPresent(round, seat) && tookPart.includes(seat),
    away: !round.order.includes(seat),
    adjusted: movesOf(round, seat).some(({ source }) => !source),
    placements: movesOf(round, seat)
      .filter(({ source }) => source)
      .map(placementView),
    closing: { friendship: closing[seat] },
    gained: closing[seat] === opening[seat] ? {} : { friendship: closing[seat] - opening[seat] },
  }));
  let moment = "So far in";
  if (closed) moment = round.ended ? "After" : "As play stopped in";
  return {
    number,
    first: round.first,
    seats: [...new Set([...order, ...players.keys()])].filter((seat) => players[seat].present),
    closed,
    recorded: isRecorded(sheet, number),
    corrected: false,
    flagged: false,
    headline: `${moment} round ${number}, ${leadersOf(sheet, order, closing)}`,
    track: trackChart(sheet.scoring.goal, order, closing),
    players,
  };
}

function leadersOf(sheet, seats, friendship) {
  const most = Math.max(...seats.map((seat) => friendship[seat]));
  const leaders = seats.filter((seat) => friendship[seat] === most).map((seat) => sheet.players[seat].name);
  if (leaders.length === seats.length) return `everyone has ${most} Friendship`;
  return `${listed(leaders)} ${leaders.length === 1 ? "leads" : "lead"} with ${most} Friendship`;
}

function placementView({ source, add, name }) {
  const isRoll = source === "event";
  return {
    picture: isRoll ? "event" : "friends",
    location: isRoll ? "Event" : "Garden Friend",
    gain: add,
    words: gainInWords(add),
    price: "",
    drawn: null,
    friend: isRoll ? null : friendView(name),
  };
}

// As `board_screen` in companion/web/fleur/board.py. `thrown` means that the pad has just rolled the Event die.
export function boardScreen(sheet, thrown = false) {
  const number = sheet.rounds.length;
  const round = last(sheet.rounds);
  const friendship = track(sheet);
  const hasBegun = round.moves.length > 0 || last([...sheet.moves.values()])?.type === "seats";
  const ended = number > 1 && !hasBegun ? number - 1 : null;
  const before = ended ? track(sheet, ended - 1) : friendship;

  function player(seat) {
    const rolled = movesOf(round, seat).some(({ source }) => source === "event");
    const held = friendship[seat];
    const gained = held - before[seat];
    return {
      who: { seat, helpers: null, first: seat === round.first, next: false, rolled },
      cells: [{ seat, tally: "friendship", held, amount: held, gained, ended: gained ? ended : null }],
    };
  }

  let banner = onTen(sheet, friendship) ? "last" : "";
  if (sheet.reopened) banner = "reopened";
  return {
    round: number,
    track: trackChart(sheet.scoring.goal, sheet.order, friendship),
    news: {
      banner,
      rolled: thrown ? last(round.moves).add : null,
      thrown,
      version: sheet.entries.length,
      ended: takenBack(sheet) ? null : ended,
      first: round.first,
      latest: latest(sheet),
      flags: 0,
      watching: false,
    },
    away: Object.keys(sheet.left).map((seat) => sheet.players[seat].name),
    players: sheet.order.map(player),
    moves: null,
  };
}
