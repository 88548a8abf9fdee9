// La Petite Fleur's views, built from a sheet. companion/web/fleur/view.py builds the same for a table, and a test
// compares the two. The pad has only quick tracking, so it never has Helpers or symbols of Friends.

import { last } from "../pad/log.js";
import { inheritedIn, startingAt } from "../pad/replay.js";
import { flagCount, latest, notesOn, takenBack, toldLines } from "../pad/story.js";
import { gameView } from "../pad/view.js";
import { listed, ranked } from "../support/words.js";
import { barChart, raceChart, trackChart } from "./charts.js";
import { mayAddBeside, mayChange } from "./corrections.js";
import { summaries } from "./rounds.js";
import { changeBy, gainInWords, goalReached, standings, stoppedEarly, track, wasPlayed } from "./sheet.js";

export function tableView(sheet) {
  const likes = sheet.players.map((player) => player.likes ?? null);
  return { ...gameView(sheet), mode: sheet.mode, likes, tracked: sheet.mode === "score" ? [] : ["friendship"] };
}

const hasRounds = (sheet) => sheet.mode !== "score" && wasPlayed(sheet);
const friendView = (name = "") => ({ name, symbols: [], shows: "" });

// Adds every score with its reasons. Until the final count there is only the track.
export function standingsView(sheet) {
  const standing = standings(sheet);
  const { totals, places } = standing;
  const ranking = ranked(standing);
  const flagged = sheet.steps.filter(({ flags }) => flags.length);
  return {
    ...tableView(sheet),
    totals,
    places: places.map((place, seat) => (ranking.includes(seat) ? place : null)),
    ranking,
    verdict: standing.verdict ?? null,
    undecided: Boolean(standing.undecided),
    stopped_early: stoppedEarly(sheet) && hasRounds(sheet),
    flagged_moves: new Set(flagged.map(({ number }) => number)).size,
    with_bonuses: Boolean(sheet.count),
    scores: standing.lines.map((lines, seat) =>
      ranking.includes(seat) ? scoreView(sheet, seat, lines, Math.max(...totals)) : null,
    ),
    ties: tiesView(sheet, standing, ranking),
    race: hasRounds(sheet) ? raceView(sheet, standing) : null,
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
    symbols_uncounted: bonuses.length > 0 && !sheet.order.includes(seat) && !sheet.symbolsCounted.has(seat),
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
function raceView(sheet, { seats, totals }) {
  const rounds = summaries(sheet).slice(0, sheet.played);
  const lines = seats.map((seat) => {
    const points = rounds
      .filter(({ present }) => present.has(seat))
      .map(({ number, closing }) => [number, closing[seat]]);
    return [[points.length ? points[0][0] - 1 : rounds.length, 0], ...points];
  });
  return raceChart(sheet.scoring.goal, seats, lines, rounds.length, sheet.count && totals);
}

// Adds every round, with the one in play last. A game that was only counted has none.
export function printView(sheet) {
  const view = standingsView(sheet);
  const notes = notesOn(sheet);
  const rounds = hasRounds(sheet) ? summaries(sheet).map((round) => roundView(sheet, round, view.ranking, notes)) : [];
  return { ...view, rounds, notes };
}

const friendshipIfAny = (friendship) => (friendship ? { friendship } : {});

function playerInRound({ steps, present, order, opening, closing }, seat, tookPart) {
  const own = steps.filter(({ move }) => move.player === seat);
  const changeFrom = (test) => own.filter(({ move }) => test(move)).reduce((sum, step) => sum + changeBy(step), 0);
  return {
    present: present.has(seat) && tookPart.includes(seat),
    away: !order.includes(seat),
    stepped: friendshipIfAny(changeFrom(({ add, source }) => add && !source)),
    recounted: friendshipIfAny(changeFrom(({ set }) => set)),
    placements: own.filter(({ move }) => move.source).map(({ move }) => placementView(move)),
    closing: { friendship: closing[seat] },
    gained: friendshipIfAny(closing[seat] - opening[seat]),
  };
}

function roundView(sheet, round, tookPart, notes) {
  const { number, first, closed, closing } = round;
  const order = startingAt(round.order, first).filter((seat) => tookPart.includes(seat));
  const players = sheet.players.map((_, seat) => playerInRound(round, seat, tookPart));
  const onTrack = order.filter((seat) => players[seat].present);
  const own = notes.filter((note) => note.round === number);
  let moment = "So far in";
  if (closed) moment = round.stopped ? "As play stopped in" : "After";
  const isRecorded = order.length > 0 && onTrack.length === order.length;
  const leaders = isRecorded ? leadersOf(sheet, order, closing) : "the Friendship track was not recorded";
  return {
    number,
    first,
    seats: [...new Set([...order, ...players.keys()])].filter((seat) => players[seat].present),
    closed,
    recorded: round.recorded,
    corrected: own.some(({ correction }) => correction),
    flagged: own.some(({ flags }) => flags.length),
    headline: `${moment} round ${number}, ${leaders}`,
    track: onTrack.length ? trackChart(sheet.scoring.goal, onTrack, closing) : null,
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

// Returns a move's picture and figure, or null if it is neither a roll nor moves a pawn.
function faceOf({ source, add, set }) {
  if (source) return { picture: source === "event" ? "event" : "friends", gain: add };
  if (add?.friendship) return { picture: "pencil", gain: { friendship: add.friendship } };
  return set && "friendship" in set ? { picture: "pencil", gain: {}, counted: set.friendship } : null;
}

// As `round_moves` in companion/web/fleur/round_moves.py. `addressOf` makes an address from a query.
function roundMoves(sheet, asked, addressOf) {
  const number = sheet.rounds[asked - 1] && asked < sheet.round ? asked : sheet.round;
  const lines = toldLines(sheet).filter(({ told, move }) => told.round === number && move && move.type !== "seats");
  const address = ({ id }, more) => addressOf({ view: "amend", line: id, round: number, ...more });

  function movesOf(seat) {
    const own = lines.filter(({ move }) => move.player === seat && faceOf(move));
    return own.map((line) => ({
      ...faceOf(line.move),
      text: line.told.text,
      address: mayChange(sheet, line) ? address(line) : null,
    }));
  }

  // A forgotten move goes just before the round's end or, in the round in play, after its last move.
  const ending = lines.find(({ move }) => move.type === "end-round" || move.type === "finish");
  const beside = ending ?? last(lines);
  return {
    number,
    last: sheet.round,
    players: [...sheet.order, ...sheet.leavers].map((seat) => ({ seat, moves: movesOf(seat) })),
    add: beside && mayAddBeside(sheet, beside) ? address(beside, { place: ending ? "before" : "after" }) : null,
    at_table: lines.some((line) => line.number <= inheritedIn(sheet)),
  };
}

// As `board_screen` in companion/web/fleur/board.py. `thrown` means that the pad has just rolled the Event die, and
// `round` is the one whose moves were asked for.
export function boardScreen(sheet, { thrown = false, round, addressOf }) {
  const { first } = last(sheet.rounds);
  const friendship = track(sheet);
  const ended = last(sheet.steps)?.round < sheet.round ? summaries(sheet)[sheet.round - 2] : null;

  function player(seat) {
    const isOwnRoll = (step) => step.round === sheet.round && step.move.player === seat && step.move.source === "event";
    const held = friendship[seat];
    const gained = ended ? ended.closing[seat] - ended.opening[seat] : 0;
    return {
      who: { seat, helpers: null, first: seat === first, next: false, rolled: sheet.steps.some(isOwnRoll) },
      cells: [{ seat, tally: "friendship", held, amount: held, gained, ended: gained ? ended.number : null }],
    };
  }

  let banner = goalReached(sheet) ? "last" : "";
  if (sheet.reopened) banner = "reopened";
  return {
    round: sheet.round,
    track: trackChart(sheet.scoring.goal, sheet.order, friendship),
    news: {
      banner,
      rolled: thrown ? last(sheet.steps).move.add : null,
      thrown,
      version: sheet.entries.length,
      ended: ended && !takenBack(sheet) ? ended.number : null,
      first,
      latest: latest(sheet),
      flags: flagCount(sheet),
      watching: false,
    },
    away: sheet.leavers.map((seat) => sheet.players[seat].name),
    players: sheet.order.map(player),
    moves: null,
    round_moves: roundMoves(sheet, round, addressOf),
  };
}
